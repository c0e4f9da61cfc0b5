#pragma once

#include "core/analysis/lab/beam_rides.h"
#include "core/analysis/lab/jumps.h"
#include "core/analysis/lab/shortcuts.h"
#include "core/analysis/lab/stunts.h"
#include "core/analysis/lab/trouble.h"
#include "core/analysis/trials/forks.h"

namespace chicane::lab {

struct Findings {
    Lap lap; ///< By the quickest way.
    std::vector<Jump> jumps;
    std::vector<StuntStudy> stunts;
    std::vector<BeamRideStudy> beams;
    std::vector<ForkArm> forkArms;
    std::vector<Shortcut> shortcuts;
    Trouble trouble;
    Problems problems; ///< The trial race's, then all else that a designer should look at.
};

/// Races a whole bake in every way that the lab has. It fails if there is nothing to race, or by being cancelled.
Result<Findings> analyse(const Baked& baked, Task& task);

} // namespace chicane::lab
