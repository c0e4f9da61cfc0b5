#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// A driver looks no further along the racing line.
inline constexpr int mostPointsAhead = 48;

/// For each waypoint of the route, the edge to leave it by.
using ArmChoices = std::span<const std::int32_t>;

/// What a computer driver does in this tick. It changes nothing but that racer's DriverMemory. With no `arms`, it
/// chooses for itself at each fork.
Input driveByComputer(const Level& level, RaceState& state, int racer, ArmChoices arms = {});

} // namespace chicane
