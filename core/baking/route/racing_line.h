#pragma once

#include "core/level/level.h"

namespace chicane {

/// Lays the computer drivers' line along a linked route, and marks the edges that are jumps and beams.
void addRacingLine(const Level& level, Route& route);

} // namespace chicane
