#pragma once

#include "core/baking/bake.h"

/// Brings waypoints back in line with a road that has changed under them.
namespace chicane {

/// Follows the road again in place of the link between two waypoints, and of those next to it that have left the road
/// too. Every other waypoint stays as it is, unless the new way cannot pass it. Forks, merges and the start always
/// stay, and one with a name or properties moves to the nearest place on the new way.
Result<Track> deriveStretch(const Baked& baked, const std::string& from, const std::string& to, Random& random);

/// The same for every link that has left the road or meets a wall.
Result<Track> deriveStrayStretches(const Baked& baked, Random& random);

/// Replaces these waypoints by those that the road gives.
Result<Track> deriveAcross(const Baked& baked, const std::set<std::string>& ids, Random& random);

/// Lengthens or shortens the main way along the road, so that it ends at this place.
Result<Track> deriveEnd(const Baked& baked, const Vec3& end, Random& random);

} // namespace chicane
