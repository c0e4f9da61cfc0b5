#pragma once

#include "core/level/car_spec.h"
#include "core/level/route.h"
#include "core/simulation/vehicle/car.h"

#include <algorithm>

namespace chicane {

/// Towards the centre of the circle through three points, and 1 / its radius long.
inline Vec3 curvatureThrough(const Vec3& before, const Vec3& here, const Vec3& after) {
    if (before == here || here == after) {
        return Vec3{0};
    }
    return (glm::normalize(after - here) - glm::normalize(here - before)) *
           (2 / (glm::distance(before, here) + glm::distance(here, after)));
}

/// The square of the speed at which tyres of this friction can just follow a curvature at a point of a stunt. What
/// bends towards the road's face presses them down, and only the rest needs grip.
inline double fastestSquaredOnStunt(const LinePoint& point, const Vec3& curvature, double friction) {
    constexpr double mostLoad = 1.5 * gravity;
    constexpr double leastSideways = 0.4 * gravity;
    const double pressing = glm::dot(curvature, point.groundNormal);
    const double turning = glm::dot(curvature, point.right);
    if (point.isMagnetic) {
        return friction * gravity / (std::abs(turning) + 1e-9);
    }
    const double help = gravity * (turning > 0 ? -point.right.y : point.right.y);
    const double weight = gravity * point.groundNormal.y + (pressing < 0 ? crestHold : 0);
    return std::min(std::max(friction * mostLoad + help, leastSideways) / (std::abs(turning) + 1e-9),
                    std::max(friction * weight + help, leastSideways) /
                        std::max(std::abs(turning) - friction * pressing, 1e-9));
}

} // namespace chicane
