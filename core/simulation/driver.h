#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// What a computer driver does in this tick. It changes nothing but that racer's DriverMemory.
Input driveByComputer(const Level& level, RaceState& state, int racer);

} // namespace chicane
