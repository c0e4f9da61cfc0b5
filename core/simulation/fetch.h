#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

inline constexpr int pickupScore = 100;
inline constexpr int deliveryScore = 100;
/// The carrier gains a point for each of these.
inline constexpr int ticksPerHoldingPoint = ticksPerSecond / 10;
/// A new carrier cannot be robbed for this long.
inline constexpr int graceTicks = ticksPerSecond;

inline constexpr double prizeRadius = 2;
/// Of its middle, over the ground where it waits or over its carrier's middle.
inline constexpr double prizeHeight = 4;

Vec3 prizePosition(const Level& level, const RaceState& state);

/// After the cars have moved: picks up, steals, scores and delivers the prize, turns each racer's route towards where
/// it should go next, and ranks by score. A delivery finishes everyone.
void playFetch(const Level& level, RaceState& state);

/// The rounds of a game, with each racer's points so far. Only fetch has more than one.
struct Match {
    std::int32_t rounds = 1;
    std::int32_t roundsDone = 0;
    std::array<std::int32_t, maxRacers> scores{};

    static Match on(const Level& first) { return {first.playsFetch() ? first.rounds : 1}; }

    bool isOver() const { return roundsDone >= rounds; }
    void addRound(const RaceState& state);
    /// Level scores are parted by the places of the last round.
    int placeOf(int racer, const RaceState& lastRound) const;
};

/// Those of a pack's levels that play fetch, from this one on and round again.
std::vector<Level> fetchLevelsFrom(std::span<const Level> levels, std::size_t first);

} // namespace chicane
