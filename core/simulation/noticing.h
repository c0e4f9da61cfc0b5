#pragma once

#include "core/simulation/race_state.h"

namespace chicane {

/// Each of these adds the events that a part of the step has caused.

/// From the car's velocity before its contacts were solved, and the moving solid that it was touching, if any.
void noticeCrash(int racer, const Vec3& velocityBefore, std::int32_t mover, RaceState& state);
void noticeFlight(int racer, RaceState& state);
void noticeGates(const Level& level, int racer, RaceState& state);

} // namespace chicane
