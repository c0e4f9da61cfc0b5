#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// At rest where the level has it.
LooseState startingState(const LooseBody& loose);

/// Moves the level's loose bodies by one step, after the cars have moved. One that is lost returns to its start.
void stepLooseBodies(const Level& level, RaceState& state);

} // namespace chicane
