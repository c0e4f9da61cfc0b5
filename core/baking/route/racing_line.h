#pragma once

#include "core/model/baked.h"

namespace chicane {

/// Lays the computer drivers' line along a linked route, and marks the edges that are jumps, beams and blocked
/// arms. Returns what stands in the way. It lays no line, and returns nothing, if more of the route than
/// `longestDetours` is near obstacles. `courses` has the direction of the arc road at each waypoint that lies in the
/// middle of one, and 0 for the others.
std::optional<std::vector<Blockage>> addRacingLine(const Level& level, const BakedArcs& arcs, Route& route,
                                                   std::span<const Vec3> courses,
                                                   std::shared_ptr<const SolvedLine>& lastSolved,
                                                   double longestDetours = infinity);

} // namespace chicane
