#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// Behind a grid marker, and level with it: two abreast, or in the middle when alone.
Placement placeOnGrid(const Placement& grid, int racer, int racerCount);

/// The same for the level's grid, on the ground.
Placement gridSlot(const Level& level, int racer, int racerCount);

/// A car at rest at this place, tilted as the ground there is.
Car carOnGround(const Level& level, const Placement& place);

bool isInWaterOrLost(const Level& level, const Vec3& point);

/// A car that moves this far was teleported or put back, and did not drive.
bool isTooFarForOneTick(const Vec3& from, const Vec3& to);

/// The grid on which a lone racer would stand at this place.
Placement gridFor(const Placement& car);

/// Puts a racer back on the route, at or before the last gate that it passed, with a run-up for the next jump.
void respawn(const Level& level, int racer, RaceState& state);

/// Asked once a step: whether a racer wants a respawn, or is drowned, off the map, flipped or stuck.
bool needsRespawn(const Level& level, const Input& input, int racer, RaceState& state);

} // namespace chicane
