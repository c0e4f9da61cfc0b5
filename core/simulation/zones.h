#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// Lets the triggers, pickups, boosts and slow zones act on a car that has just moved. Returns the respawn zone that
/// it touches, if there is one. A racer that has finished touches nothing.
std::int32_t meetZones(const Level& level, const Input& input, int racer, RaceState& state);

/// Brings back the pickups whose time has come.
void returnPickups(RaceState& state);

/// Whether a car that stood here would be sent back at once.
bool isInRespawnZone(const Level& level, const Placement& ground);

} // namespace chicane
