#pragma once

#include "core/baking/tiles/tile_floors.h"

#include <string>

namespace chicane {

/// Where a road leaves a piece.
struct Mouth {
    Side side;
    double height; ///< At the very edge.
    int width;
    Vec3 middle;
    Square square; ///< One of its own, and the floor there.
    const Floor* floor;
};

struct Mouths {
    std::vector<Mouth> all;  ///< At any height, side by side.
    std::string nearestMiss; ///< Why the likeliest place that is no mouth is none.
};

/// Higher than this over the ground it is a roof.
inline constexpr double storeyHeight = 12;

/// Counts along the edge of one cell, and inwards from it.
Square squareOnEdge(const SquareGrid& squares, const Placement& edge, int along, int depth);

Mouths mouthsOf(const TileFloors& floors);

} // namespace chicane
