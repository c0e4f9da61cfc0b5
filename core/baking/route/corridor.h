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
    bool isBinding = false;  ///< It leads to a jump, a beam or a teleporter, which a car must not miss.
    double flightHeight = 0; ///< Of a slow car that has left a ramp.
};

/// From a car's middle to whatever it passes, where there is room.
inline constexpr double passingClearance = chassisHalfSize.x + 3.5;

/// Narrows the route's width to the kerbs and walls, and lines it up with ramps and beams that lead the same way. On an
/// arc road, whose width is exact, a car may run right up to an edge that has no wall.
Corridor surveyCorridor(const Level& level, const Vec3& position, const Vec3& direction, double width, bool isOnCurve);

/// Square to the road near a point of the route. A ramp does not count.
Vec3 roadNormalAt(const Level& level, const Vec3& position);

} // namespace chicane
