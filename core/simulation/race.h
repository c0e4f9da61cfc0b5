#pragma once

#include "core/simulation/race_state.h"

#include <optional>

namespace chicane {

struct Entrant {
    bool isComputer = true;
    Skill skill = Skill::Ace;
    std::optional<CarSpec> car; ///< The level's own, if absent.
};

struct RaceSetup {
    int racers = maxRacers;
    std::array<Entrant, maxRacers> entrants{};
    std::optional<int> laps; ///< The level's own, if absent. Only a circuit has more than one.
    std::uint64_t seed = 0;  ///< Varies the computer drivers' choices.
};

/// One for each racer; those of computer drivers are ignored.
using Inputs = std::array<Input, maxRacers>;

/// Lines the racers up on the level's grid, which it must have.
RaceState startRace(const Level& level, const RaceSetup& setup);

/// Advances the race by 1/120 s. It allocates nothing and reads nothing but its arguments.
void step(const Level& level, const Inputs& inputs, RaceState& state);

/// Steps with no inputs until all have finished, or until even a crawl would have. The level must have a route.
void raceToEnd(const Level& level, RaceState& state);

} // namespace chicane
