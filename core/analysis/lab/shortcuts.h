#pragma once

#include "core/analysis/check.h"
#include "core/analysis/trials/trials.h"

namespace chicane::lab {

/// A way off the road that passes every gate and saves time, with the run that proves it.
struct Shortcut {
    Vec3 from;
    Vec3 to;
    double secondsSaved = 0;
    RaceState start;
    std::vector<Input> inputs; ///< One for each tick from there.
    Path path;                 ///< Of the car's middle.
    QuickFix gate;
    QuickFix wall;
};

struct Cheats {
    std::vector<Shortcut> shortcuts;
    std::vector<Vec3> missedGates; ///< By a driver who keeps to the road.
};

/// A route that follows the road has a gate on every tile, so only placed waypoints leave room for either.
Cheats findCheats(const Baked& baked, Task& task);

} // namespace chicane::lab
