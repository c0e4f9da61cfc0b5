#pragma once

#include "core/analysis/check.h"
#include "core/analysis/lab/live_lap.h"

namespace chicane::lab {

/// A car that is driven straight up the middle of a ramp. Its speed is that of its middle over the lip.
struct Flight {
    enum class Ending : std::uint8_t { OnRoad, OffRoad, Crash, Lost };

    Path path; ///< Of its middle, from the lip until it touches anything.
    Ending ending = Ending::Lost;
};

Flight flyOff(const Level& level, const CarSpec& spec, const RampOutline& ramp, double speed);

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
