#include "widgets/tools/brush.h"

namespace chicane {

std::vector<TileRef> Brush::scenery(const Assets& assets) const {
    if (tiles.size() > 1) {
        return tiles;
    }
    std::vector<TileRef> refs;
    for (const TileKind* kind : assets.allTiles()) {
        if (kind->role == TileRole::Park || kind->role == TileRole::Building) {
            refs.push_back(kind->ref);
        }
    }
    return refs;
}

} // namespace chicane
