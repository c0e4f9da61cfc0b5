#pragma once

#include "core/edits/selection_edits.h"

namespace chicane {

inline constexpr double usualBeamSpeed = 60; ///< u/s

/// Turns the point along the direction. It keeps its speed, or gets the usual one if it had none.
void aim(BeamPoint& point, const Vec3& direction);

/// Splits a piece at a place on it (the piece's index plus t), keeping the curve's direction and speed there.
Beam withPointInserted(Beam beam, double place);

/// Turns a point so that the piece that leads to it is an exact circle; for an open beam's first point, the piece
/// that leaves it. Its speed stays.
Beam withCircleAt(Beam beam, std::size_t point);

/// Turns a point along the circle through it and its two neighbours.
Beam withPointSmoothed(Beam beam, std::size_t point);

/// The same curve, flowing the other way.
Beam reversed(Beam beam);
Beam withSpeed(Beam beam, double speed);

/// Carries the beam on from its last point along the road's centre line, in straight lines and exact circles. A beam
/// of one point begins at the nearest place on that line, facing whichever way is shorter.
Result<Beam> followingRoad(Beam beam, const TileView& road, const Vec3& to);

/// A beam that is left with fewer than two points goes too.
Result<Track> removeBeamPoint(Track track, const std::string& id, std::size_t index);

/// Makes two beams that meet at the point, or opens a loop there.
Result<Edited> splitBeam(Track track, const std::string& id, std::size_t point, Random& random);

/// The other open beam that has an end nearest to one of this one's. Null if there is none.
const Beam* nearestOpenBeam(const Track& track, const Beam& beam);

/// Joins two beams at their nearest ends, reversing the second if they flow against each other. The result has the
/// radius, grip and name of the one that leads, and the properties of both.
Result<Edited> joinBeams(Track track, const std::string& firstId, const std::string& secondId);

} // namespace chicane
