#pragma once

#include "core/baking/roads/road_graph.h"
#include "core/edits/objects/chain_edits.h"

namespace chicane {

void setSpeed(BeamPoint& point, double speed);
Beam withSpeed(Beam beam, double speed);

/// Carries the beam on from its last point along the road's centre line, in straight lines and exact circles. A beam
/// of one point begins at the nearest place on that line, facing whichever way is shorter.
Result<Beam> followingRoad(Beam beam, const RoadGraph& roads, const Vec3& to);

/// Each carries an open beam on from its last point, and leaves it level and heading as it was.
/// One whole turn that climbs two levels.
Result<Beam> withHelixTurn(Beam beam, bool toTheRight);
/// An upright circle, which comes down beside where it went up.
Result<Beam> withLoop(Beam beam);

/// A beam at the height of a car: down the middle of the road, or beside the wall, on the inside of its bends.
Result<Beam> beamAlong(const ArcRoad& road, std::string id);
Result<Beam> beamAlong(const Wall& wall, std::string id);

} // namespace chicane
