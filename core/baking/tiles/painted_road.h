#pragma once

#include "core/baking/tiles/tile_floors.h"
#include "core/level/contents.h"

/// Road that is only a colour on flat ground.
namespace chicane {

/// For each slot, the colour of its lowest floor.
using FloorColours = std::vector<Colour>;

/// The slots of the colour that is at the point, with the markings between them.
std::vector<bool> paintedLike(const SquareGrid& squares, const FloorColours& colours, const Vec3& point);

/// A point in each colour that may be road, greyest first: those that reach the middle of an edge, less grass and
/// water.
std::vector<Vec3> likelyRoadPoints(const SquareGrid& squares, const FloorColours& colours);

} // namespace chicane
