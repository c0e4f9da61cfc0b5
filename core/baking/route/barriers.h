#pragma once

#include "core/level/level_queries.h"

namespace chicane {

/// The road or the ground under a point near the route, whatever stands on it. The distance is from the point.
RayHit floorUnder(const Level& level, const Vec3& point);

/// A face that a car cannot pass, as seen from above.
struct Barrier {
    Vec3 from;
    Vec3 to;
    Category source = Category::Tile;
    Vec3 origin{0}; ///< Of the solid that it belongs to.

    double distanceTo(const Vec3& point) const {
        return glm::distance(nearestOnSegment(from, to, flat(point)), flat(point));
    }
};

/// Those in a box of a stretch of road's frame: the sides of solids, force fields and respawn zones, and of ramps that
/// do not lead the same way. A car in the air minds no ramp.
std::vector<Barrier> barriersIn(const Level& level, const Placement& road, const Box& space, bool isAirborne);

/// A ramp, a beam or a gate leads the same way as the route if the cosine between them is more than this.
inline constexpr double linedUpCosine = 0.9;

} // namespace chicane
