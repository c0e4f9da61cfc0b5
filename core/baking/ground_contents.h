#pragma once

#include "core/level/level.h"

namespace chicane {

/// The bare ground as meshes and solids, with its water and scenery, for formats that have no ground of their own. The
/// meshes go on for `margin` beyond the map.
Contents groundContentsOf(const Level& level, double margin = 0);

} // namespace chicane
