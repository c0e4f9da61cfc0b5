#include "core/analysis/rules/rules.h"

#include <map>

namespace chicane::rules {

void missingTiles(const Baked& baked, Problems& problems) {
    const TileMap& tiles = baked.track.tiles;
    const TileView view(tiles, *baked.assets);
    if (!view.hasAny([](const TileKind* kind) { return kind == nullptr; })) {
        return;
    }
    std::map<TileRef, std::pair<Cell, int>> firstAndCount;
    tiles.forEach([&](const Cell& cell, Tile tile) {
        if (view.kindOf(tile) == nullptr) {
            ++firstAndCount.try_emplace(tiles.refOf(tile).whole(), cell, 0).first->second.second;
        }
    });
    for (const auto& [ref, found] : firstAndCount) {
        const std::string cause = whyMissing(*baked.assets, ref, ArtKind::Tile);
        problems.push_back(
            {"missing-tile", Severity::Error,
             fmt::format("The tile \"{}\", in {} of the cells, is missing: {}", ref.name, found.second, cause),
             found.first.centre()});
    }
}

} // namespace chicane::rules
