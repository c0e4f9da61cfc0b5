#pragma once

#include "core/analysis/trials/trials.h"

namespace chicane::lab {

/// A lap that keeps to the road, whatever the waypoints say, with the gates that it passes.
struct HonestLap {
    static constexpr int ticksPerMoment = ticksPerSecond / 4;

    struct Moment {
        Car car;
        Progress progress;   ///< Along the designer's route.
        double distance = 0; ///< Driven so far.

        const Vec3& position() const { return car.body.position; }
        std::int32_t gatesPassed() const { return progress.current().passed; }
    };

    std::vector<Moment> moments;
    std::vector<Vec3> missedGates;
};

/// `road` is the track baked without its waypoints, and `route` is theirs.
HonestLap driveHonestly(const Level& road, const Route& route, const Task& task);

} // namespace chicane::lab
