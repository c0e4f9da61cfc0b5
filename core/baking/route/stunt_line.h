#pragma once

#include "core/baking/route/station.h"

#include <vector>

namespace chicane {

/// Puts the stations that lie on stunts in the middle of those. The first stations are those of the route's waypoints.
void findStunts(const BakedArcs& arcs, const Route& route, std::vector<Station>& stations);

/// Holds the line to the middle of each stunt, and straight over each gap. The other stations must have their
/// corridors.
void surveyStunts(std::vector<Station>& stations);

/// Gives the line's points the stunts' frames, and the speeds that those need.
void finishStunts(const Level& level, const std::vector<Station>& stations, std::vector<LinePoint>& line);

} // namespace chicane
