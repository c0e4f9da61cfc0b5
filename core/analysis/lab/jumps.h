#pragma once

#include "core/analysis/check.h"
#include "core/analysis/trials/flight.h"
#include "core/analysis/trials/lap.h"

namespace chicane::lab {

struct Jump {
    struct Speeds {
        double least = 0;
        double most = 0;
    };

    /// No slower speed is tried, nor any over one and a half times the car's top speed.
    static constexpr double slowestSpeed = 10;

    RampOutline ramp;
    std::optional<double> arrivalSpeed; ///< Nothing if the lap does not go over it.
    std::optional<Speeds> speeds;       ///< That land on the road: the run of them nearest to the arrival.
    Flight flight;                      ///< At the speed of arrival, or else at top speed.
};

Jump studyJump(const Level& level, const CarSpec& spec, const RampOutline& ramp, const Lap& lap);

/// Those that stand on the route and face along it.
std::vector<RampOutline> rampsOnRoute(const Level& level);

/// Those that the track's own car, or a preset, arrives at too slowly to clear.
Problems jumpProblems(const Level& level, std::span<const Jump> ownJumps, const Task& task);

} // namespace chicane::lab
