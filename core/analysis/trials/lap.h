#pragma once

#include "core/analysis/trials/trials.h"

namespace chicane::lab {

/// One lap by an ace from a standing start. In fetch it is to the prize and back.
struct Lap {
    struct Sample {
        Vec3 position;
        Vec3 velocity;
        double distance = 0; ///< Driven so far.
    };

    static constexpr int ticksPerSample = 3;

    std::vector<Sample> samples;
    std::vector<Vec3> brakingPoints;
    std::optional<double> seconds; ///< Nothing if it was not finished.
};

/// The level must have a grid and a route.
Lap driveLap(const Level& level, const CarSpec& spec, const Task& task, ArmChoices arms = {});

} // namespace chicane::lab
