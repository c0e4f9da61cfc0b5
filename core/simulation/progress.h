#pragma once

#include "core/level/route.h"

#include <array>

namespace chicane {

/// A place on the route that a racer has reached by passing every gate before it.
struct RouteCursor {
    std::int32_t edge = 0;
    std::int32_t lap = 0;    ///< Finish lines crossed forwards, less those crossed backwards.
    std::int32_t passed = 0; ///< Waypoints, counted in the same way.
};

/// Where a racer is on the route. Just past a fork it is not yet known which arm was taken, so a cursor follows
/// each until the racer is clearly on one.
struct Progress {
    std::array<RouteCursor, 4> cursors{};
    std::int32_t cursorCount = 1;
    double along = 0; ///< Past the current waypoint, measured along its edge.

    const RouteCursor& current() const { return cursors[0]; }
};

/// One step of a racer's travel.
struct Move {
    Vec3 from;
    Vec3 to;
    bool grounded = true;
};

Progress progressAt(const Route& route, const RouteCursor& cursor, const Vec3& position);
/// For a racer on the grid: on the nearest edge, and short of lap 0 unless that edge leaves the start.
Progress startingProgress(const Route& route, const Vec3& position);

void trackProgress(const Route& route, const Move& move, Progress& progress);

/// Takes a racer across a Teleport edge, either way, if it was at that edge and has been sent between its gates.
void followTeleport(const Route& route, const Vec3& from, const Vec3& to, Progress& progress);

/// The cursor one waypoint back, by this edge into its own.
RouteCursor steppedBack(const Route& route, const RouteCursor& cursor, std::int32_t edgeIn);

double remainingInLap(const Route& route, const Progress& progress);
/// Whether the racer has gone by the next gate without passing through it, or is far from the route.
bool isOffRoute(const Route& route, const Progress& progress, const Vec3& position);

} // namespace chicane
