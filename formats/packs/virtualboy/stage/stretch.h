#pragma once

#include "core/geometry/grid.h"
#include "core/level/route.h"

#include <optional>

namespace chicane::vb {

/// From one distance to another.
struct Span {
    double from = 0;
    double to = 0;
};

/// Rise over run.
inline constexpr double steepestGrade = 1.5;

/// A short, straight part of an edge of the route.
struct Stretch {
    Vec3 from;
    Vec3 to;
    Vec3 fromSide; ///< From the middle to the right-hand edge of the road.
    Vec3 toSide;
    double halfWidth = 0;
    std::int32_t edge = 0;
    /// The main way's stretches are the stations, by which all else is streamed. A side arm's share those beside it.
    int station = 0;
    Span span;          ///< Round the lap.
    int next = noIndex; ///< By the main way. There is none at a dead end or a teleporter.
    int previous = noIndex;

    /// The next, or with `way` -1 the previous.
    int onward(int way) const { return way > 0 ? next : previous; }

    Vec3 middle() const { return (from + to) / 2.0; }
    Vec3 heading() const { return unitOr(flat(to - from), {0, 0, 1}); }
    bool isTooSteep() const { return std::abs(to.y - from.y) > steepestGrade * flatDistance(from, to); }

    /// Its rise for each unit to the right.
    double bank() const { return std::clamp((fromSide.y + toSide.y) / (2 * halfWidth), -1.0, 1.0); }

    /// Stands for a cut before it. It is a little way in, so that two stretches that cross have different ones.
    Vec3 cutPlace() const { return glm::mix(from, to, 0.25); }

    /// The point on its plane that is under or over this one. It must not be too steep.
    Vec3 under(const Vec3& point) const;

    /// The shares of the way from `a` to `b` between which that line is over it, and `inset` or more from its edges.
    std::optional<Span> sharesOver(const Vec3& a, const Vec3& b, double inset) const;
};

} // namespace chicane::vb
