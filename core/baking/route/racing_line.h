#pragma once

#include "core/model/baked.h"

namespace chicane {

/// Lays the computer drivers' line along a linked route, and marks the edges that are jumps, beams and blocked
/// arms. Returns what stands in the way.
std::vector<Blockage> addRacingLine(const Level& level, Route& route);

} // namespace chicane
