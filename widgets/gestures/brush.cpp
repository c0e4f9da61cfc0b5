#include "widgets/gestures/brush.h"

namespace chicane {

std::vector<TileRef> Brush::scenery(const Assets& assets) const {
    if (tiles.size() > 1) {
        return tiles;
    }
    std::vector<TileRef> refs;
    for (const TileRole role : {TileRole::Park, TileRole::Building}) {
        for (const TileKind* kind : assets.preferredTiles(role)) {
            refs.push_back(kind->ref);
        }
    }
    return refs;
}

} // namespace chicane
