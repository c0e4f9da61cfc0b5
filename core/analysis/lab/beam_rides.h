#pragma once

#include "core/analysis/trials/trials.h"

namespace chicane::lab {

/// A car that enters a beam's start at half the beam's speed, and is neither steered nor braked.
struct BeamRideStudy {
    std::string id;
    Path path;
    std::optional<Vec3> exit; ///< Where the beam lets go of it; nothing if it goes round and round.
    bool isThrownOut = false; ///< Before the beam's end.
    bool endsInWater = false;
    /// At which a car must enter its end to get through against the flow, on full throttle. Nothing if no speed does.
    std::optional<double> speedAgainst;
};

BeamRideStudy studyBeam(const Level& level, const BeamPath& beam);

} // namespace chicane::lab
