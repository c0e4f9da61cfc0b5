#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// Follows a racer that has just moved along the route, and notes its direction.
void recordTravel(const Route& route, const Vec3& movedFrom, Racer& racer);

/// Then notes its splits, laps and finish.
void recordSplits(const Route& route, std::uint32_t tick, int laps, Racer& racer);

/// Gives each racer its place: finishers in the order that they crossed the line, the rest by distance remaining.
void rankRacers(const Route& route, RaceState& state);

} // namespace chicane
