#pragma once

#include "core/baking/tiles/tile_floors.h"
#include "core/model/art/tile_set.h"

namespace chicane {

/// The line that keeps furthest from the kerbs, between two points on the tile's edges that the road joins.
std::vector<Vec3> centreLineOf(const FoundRoad& road, const Vec3& from, const Vec3& to);

/// Of the circle that fits the points best. Infinity if they lie on a line.
double fittedRadius(std::span<const Vec3> line);

/// Whether it is far enough from the plain straight or quarter circle between two openings for the route to care.
bool straysFromPlain(std::span<const Vec3> line, Openings openings);

} // namespace chicane
