#pragma once

#include "core/level/level.h"

namespace chicane {

/// What the level allows at one point of the route: how far to either side a car's middle may be, and what it meets.
struct Corridor {
    double left = 0; ///< Offsets to the right of the point, so this one is usually negative.
    double right = 0;
    double leastSpeed = 0;
    bool airborne = false;
    bool overGap = false;
    bool inBeam = false;
};

/// Narrows the route's width to the kerbs and walls, lines it up with ramps and beams that lead the same way, and
/// steers it round ramps that do not.
Corridor surveyCorridor(const Level& level, const Vec3& position, const Vec3& direction, double width);

/// Square to the road near a point of the route. A ramp does not count.
Vec3 roadNormalAt(const Level& level, const Vec3& position);

} // namespace chicane
