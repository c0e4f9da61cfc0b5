#pragma once

#include "core/baking/roads/road_graph.h"
#include "core/model/baked.h"

/// What the checks and the edits ask of a baked level.
namespace chicane {

/// Over a kerb, and under a gantry.
inline constexpr double bonnetHeight = 3;

/// Whether another ramp's lip looks at this one's, as across a river.
bool facesAnotherRamp(const Level& level, const RampOutline& ramp);

/// Where a straight line first meets a tile's solid from the side, or begins inside one. Ramps are not counted.
std::optional<Vec3> firstWall(const Level& level, const Vec3& from, const Vec3& to);

/// A grid for one car to start from this place, facing along the route. If no car could stand there, it is at the
/// nearest point of the route instead; with no route either, there is none.
std::optional<Placement> gridAt(const Level& level, const Vec3& place);

/// Where a link between two waypoints first strays from the road for longer than a cut corner does.
std::optional<Vec3> whereOffRoad(const Route& route, const RoadGraph& roads, const RouteEdge& edge);

} // namespace chicane
