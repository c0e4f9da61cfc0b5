#pragma once

#include "core/level/level.h"

namespace chicane {

/// Every mesh and solid of a level, and the grass as one more of each, for formats that have no grass of their own.
Contents wholeGeometryOf(const Level& level);

} // namespace chicane
