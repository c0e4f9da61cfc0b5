#pragma once

#include "core/analysis/trials/lap.h"

namespace chicane::lab {

struct ForkArm {
    Vec3 fork;
    Vec3 firstGate;
    Vec3 middle;                      ///< Half way to where it forks or rejoins.
    std::optional<double> lapSeconds; ///< Of the quickest lap that takes this arm.
};

struct Laps {
    Lap quickest;
    std::vector<ForkArm> arms;
};

/// Of road, in u, that may be driven to time every way round.
inline constexpr double ampleForkBudget = 150'000;

/// What the laps of one edit leave for those of the next.
struct LapMemory {
    std::array<LapDriver, 4> drivers; ///< For the first few ways round.
    double tolerance = 0;             ///< See LapDriver::drive.
};

/// Times every arm. Each way is lapped if the budget allows. If not, the cost is linear in the route: each arm is
/// driven from a little before its fork until a little after it has rejoined, and the rest of its lap is that of a run
/// that went on from there. The level must be raceable.
Laps timeLaps(const Level& level, const Task& task, double budget = ampleForkBudget, LapMemory* memory = nullptr);

} // namespace chicane::lab
