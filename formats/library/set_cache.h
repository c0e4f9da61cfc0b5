#pragma once

#include "core/model/art/tile_set.h"
#include "core/model/basics/result.h"
#include "formats/io/file_log.h"

namespace chicane {

/// One tile set file, baked. Asked again, it bakes only the entries whose lines or files have changed.
class SetCache {
public:
    /// `name` is what the track calls the set.
    SetCache(std::string name, QString path) : m_name(std::move(name)), m_path(std::move(path)) {}

    /// It fails only if the set's own file cannot be read. A model that cannot is among the set's faults.
    const Result<std::shared_ptr<const TileSet>>& current();
    const FileLog& files() const { return m_files; }

    /// For a file that was written too soon after it was read for its time to differ.
    void forget(const QString& path);

private:
    template <typename Spec, typename Kind>
    struct BakedEntry {
        Spec spec;
        Result<Kind> kind;
        std::vector<std::string> warnings;
        FileLog files;
    };

    template <typename Spec, typename Kind>
    std::vector<Kind> bakeList(const std::vector<Spec>& specs, std::vector<BakedEntry<Spec, Kind>>& baked,
                               TileSet& set);

    std::string m_name;
    QString m_path;
    FileLog m_files;
    std::optional<Result<std::shared_ptr<const TileSet>>> m_set;
    std::vector<BakedEntry<TileSpec, TileKind>> m_tiles;
    std::vector<BakedEntry<PropSpec, PropKind>> m_props;
    std::vector<BakedEntry<CarBodySpec, CarBodyKind>> m_cars;
};

} // namespace chicane
