#pragma once

#include "core/level/level.h"

namespace chicane {

/// The bare ground as meshes and solids, with its water and scenery, for formats that have no ground of their own.
Contents groundContentsOf(const Level& level);

} // namespace chicane
