#pragma once

#include "core/baking/route/station.h"
#include "core/model/baked.h"

namespace chicane {

/// Wherever something stands in the stations' corridors, finds a way past it and narrows them to the free space round
/// that way. The first stations are those of the route's waypoints. Returns what leaves no way on the road.
/// It does nothing, and returns nothing, if it would have to search more than `longestDetours` of the route.
std::optional<std::vector<Blockage>> avoidObstacles(const Level& level, const Route& route,
                                                    std::vector<Station>& stations, double longestDetours);

} // namespace chicane
