#include "formats/library/reading_warnings.h"

#include "core/analysis/rules/rules.h"
#include "formats/library/asset_library.h"
#include "formats/track/tile_set_file.h"

#include <QFile>

namespace chicane {

std::vector<std::string> readingWarnings(const Track& track) {
    std::vector<std::string> warnings;
    std::set<TileRef> tiles;
    for (const auto& [name, source] : track.tileSets) {
        const Result<TileSetSpec> set = loadTileSet(pathOfSet(source));
        if (!set) {
            warnings.push_back(fmt::format(R"(The tile set "{}" is missing: {})", name, set.error().message));
            continue;
        }
        for (const TileSpec& tile : set->tiles) {
            if (QFile::exists(pathFromSet(pathOfSet(source), tile.model))) {
                tiles.insert({name, tile.name});
            }
        }
    }
    const std::size_t kindCount = warnings.empty() ? track.tiles.kinds().size() : 0;
    for (std::size_t kind = 0; kind < kindCount; ++kind) {
        if (const TileRef& ref = track.tiles.kinds()[kind];
            ref.part.index() == 0 && !tiles.contains(ref.whole()) && track.tiles.countOfKind(kind + 1) > 0) {
            warnings.push_back(
                fmt::format(R"(The tile "{}" is missing from the set "{}", or its model is)", ref.name, ref.set));
        }
    }
    Problems problems;
    for (const auto rule : {rules::misspeltKeys, rules::mergeConflicts}) {
        rule({.track = track}, problems);
    }
    std::ranges::transform(problems, std::back_inserter(warnings), &Problem::message);
    return warnings;
}

} // namespace chicane
