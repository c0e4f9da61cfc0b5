#pragma once

#include "core/level/level.h"

namespace chicane::stk {

/// A line across the road, at a point of the racing line.
struct Rung {
    LinePoint point;     ///< On the floor, if there is one.
    double width = 0;    ///< Of the route.
    double reach = 0;    ///< How far from it a racer is still in the race.
    double progress = 0; ///< Along the main way. An arm's rungs share out that of the part which it replaces.
    bool hasFloor = true;
    bool teleports = false; ///< To the next.
    bool isFlown = false;   ///< A cannon takes karts past it.
    std::int32_t waypoint = noIndex;

    /// Where a kart's side may be.
    Vec3 left() const { return point.position - point.right * (point.roomLeft + chassisHalfSize.x); }
    Vec3 right() const { return point.position + point.right * (point.roomRight + chassisHalfSize.x); }
    Vec3 forward() const { return point.placement().forward; }
};

using Arm = std::vector<Rung>;

/// It takes a kart that crosses one line, and flies it along a curve to another.
struct Cannon {
    std::array<Vec3, 2> from;
    std::array<Vec3, 2> to;
    std::vector<Vec3> curve;
    double speed = 0; ///< u/s
};

/// The rungs before a gap, and the speed in u/s at which a car clears it.
struct RunUp {
    Arm rungs;
    double speed = 0;
};

/// The route as the game can have it: arms that only go forwards, and none past the start line but the main way.
struct Driveline {
    std::vector<Arm> arms;       ///< The main way is first.
    std::vector<bool> isShunned; ///< Beside `arms`.
    std::vector<Arm>
        pitLanes; ///< Those that pass the start line. They can be driven, but the game does not know of them.
    std::vector<Vec3> lostArms; ///< Where the others that are left out begin.
    std::vector<Cannon> cannons;
    std::vector<RunUp> runUps;
    std::optional<Rung> finish; ///< Of a route that is not closed. The main way goes on a little past it.

    /// The level must have a route and a grid.
    static Driveline of(const Level& level);

    /// Whether a force field can be a wall. It cannot if it lies flat, or if the route passes through it.
    bool allowsWallAt(const Volume& sheet) const;
};

} // namespace chicane::stk
