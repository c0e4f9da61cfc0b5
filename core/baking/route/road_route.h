#pragma once

#include "core/baking/route/route_graph.h"
#include "core/model/baked.h"

namespace chicane {

/// Follows the road from the grid: round to it again for a circuit, to the finish for a sprint, and to the prize for
/// fetch. Crossings go straight on, and side roads that rejoin further on become forks. Where the goal cannot be
/// reached, the route is the longest way that the road does go.
RouteGraph graphOfRoad(const Baked& baked, const Placement& grid);

/// The marker at which a race of this mode ends.
MarkerKind goalOf(RaceMode mode);

} // namespace chicane
