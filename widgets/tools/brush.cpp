#include "widgets/tools/brush.h"

namespace chicane {

std::vector<TileRef> Brush::scenery(const Assets& assets) const {
    if (tiles.size() > 1) {
        return tiles;
    }
    const TileKind* chosen = tiles.empty() ? nullptr : assets.find(tiles.front());
    const bool isScenery = chosen != nullptr && chosen->openings.count() == 0;
    std::vector<TileRef> refs;
    for (const TileKind* kind : assets.allTiles()) {
        if (isScenery ? kind->role == chosen->role : kind->role == TileRole::Park || kind->role == TileRole::Building) {
            refs.push_back(kind->ref);
        }
    }
    return refs;
}

} // namespace chicane
