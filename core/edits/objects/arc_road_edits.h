#pragma once

#include "core/model/arc_path.h"
#include "core/model/basics/result.h"

namespace chicane {

/// The places within reach of a point where an arc road could join on, each facing away from the road that is there:
/// the free sides of road tiles at the point's level, and the ends of arc roads other than the one named.
std::vector<Placement> roadEndsNear(const Track& track, const Assets& assets, const Vec3& point, double reach,
                                    const std::string& except);

/// Puts an end of the road squarely on one of those places, level and unbanked.
void joinEnd(ArcRoad& road, bool atFront, const Placement& place);

/// As putObject. Plain road tiles open towards its ends, and close where it has moved away from them.
Result<Track> putArcRoad(Track track, const Assets& assets, const ArcRoad& road);

/// Banks each point into its bend, more steeply the tighter that is. Open ends stay level, so that they can join,
/// and a bend that has only its ends gets a point in the middle.
ArcRoad withBendsBanked(ArcRoad road);

} // namespace chicane
