#pragma once

#include "core/baking/bake.h"
#include "formats/library/set_cache.h"

#include <mutex>

namespace chicane {

/// The file of a track's set, which for a built-in one is inside the program.
QString pathOfSet(const std::string& source);

/// Adds the set to the track, and makes it the main one.
Track withMainTileSet(Track track, const QString& setPath);

/// Loads the art that tracks name, as it is on disk now. What has not changed is baked only once.
class AssetLibrary {
public:
    /// A set that cannot be read is noted in the result, so that the track still opens and loses nothing.
    std::shared_ptr<const Assets> assetsFor(const Track& track);
    Result<Baked> loadAndBake(const QString& trackPath);

    /// Has whatever was made from this file made again.
    void forget(const QString& path);

private:
    std::mutex m_mutex;
    std::map<std::pair<std::string, std::string>, SetCache> m_sets; ///< By name and source.
    CarArt m_carArt;
    TypeSpecs m_builtInTypes;
    RoadStyles m_builtInStyles;
    ThemeSpecs m_builtInThemes;
};

} // namespace chicane
