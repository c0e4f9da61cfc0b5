#pragma once

#include "core/simulation/race_state.h"

#include <optional>

namespace chicane {

/// It rises with each change that makes the same inputs on the same level end in another state. Replays name it.
inline constexpr int simulationVersion = 2;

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

/// Advances the race by 1/120 s. What happened is then in `state.events`. It allocates nothing and reads nothing but
/// its arguments.
void step(const Level& level, const Inputs& inputs, RaceState& state);

/// Says when a race that nobody watches is to be given up. Both of its limits follow from the route's length: even a
/// crawl would by now have reached the next gate, or have covered every edge on every lap.
class Patience {
public:
    /// The level must have a route.
    Patience(const Level& level, const RaceState& state, double graceSeconds = 90);

    /// To be asked before each step.
    bool lasts(const Level& level, const RaceState& state);
    /// Whether a racer had got further than ever, when `lasts` was last asked.
    bool hasJustAdvanced(const RaceState& state) const { return m_lastAdvance == state.tick; }

private:
    double m_graceSeconds;
    double m_crawlSpeed = 8; ///< u/s
    double m_lastTick = 0;
    std::uint32_t m_lastAdvance;
    std::array<std::int32_t, maxRacers> m_mostPassed{};
};

/// Steps with no inputs until all have finished, or until even a crawl would have. The level must have a route.
void raceToEnd(const Level& level, RaceState& state);

} // namespace chicane
