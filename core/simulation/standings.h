#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// Follows a racer that has just moved along the route, and notes its splits, laps, finish and direction.
void recordTravel(const Route& route, std::uint32_t tick, int laps, const Vec3& movedFrom, Racer& racer);

/// Gives each racer its place: finishers in the order that they crossed the line, the rest by distance remaining.
void rankRacers(const Route& route, RaceState& state);

} // namespace chicane
