#pragma once

#include "core/model/tile_map.h"

namespace chicane {

enum class BrushShape : std::uint8_t { Freehand, Line, Rectangle, Fill };

/// How the road, tile and erase tools paint.
struct Brush {
    BrushShape shape = BrushShape::Freehand;
    std::vector<TileRef> tiles; ///< Those chosen in the palette. Several make the brush random.
    Tile pose;                  ///< Only its turn and mirroring count.
    bool isRandom = false;
    int widestCorner = 1; ///< Of the road brush, in cells across.

    /// What a random brush chooses among: the tiles chosen if there are several, or else parks and buildings.
    std::vector<TileRef> scenery(const Assets& assets) const;
};

} // namespace chicane
