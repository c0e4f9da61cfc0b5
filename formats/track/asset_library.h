#pragma once

#include "core/baking/bake.h"
#include "core/model/result.h"

#include <QString>

namespace chicane {

/// Loads the art that tracks name. The built-in art, which never changes, is baked only once.
class AssetLibrary {
public:
    /// A set that cannot be read is noted in the result, so that the track still opens and loses nothing.
    std::shared_ptr<const Assets> assetsFor(const Track& track);

    Result<Baked> loadAndBake(const QString& trackPath);

private:
    Result<std::shared_ptr<const TileSet>> tileSet(const std::string& name, const std::string& source);

    std::map<std::pair<std::string, std::string>, std::shared_ptr<const TileSet>> m_builtInSets;
    CarArt m_carArt;
};

} // namespace chicane
