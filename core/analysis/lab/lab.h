#pragma once

#include "core/analysis/lab/beam_rides.h"
#include "core/analysis/lab/jumps.h"
#include "core/analysis/lab/shortcuts.h"
#include "core/analysis/lab/trouble.h"

namespace chicane::lab {

struct Findings {
    Lap lap;
    std::vector<Jump> jumps;
    std::vector<BeamRideStudy> beams;
    std::vector<ForkArm> forkArms;
    std::vector<Shortcut> shortcuts;
    Trouble trouble;
    Problems problems; ///< All that a designer should look at. It is empty for a clean track.
};

/// Races a whole bake in every way that the lab has. It fails if there is nothing to race, or by being cancelled.
Result<Findings> analyse(const Baked& baked, Task& task);

} // namespace chicane::lab
