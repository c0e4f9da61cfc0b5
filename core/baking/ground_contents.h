#pragma once

#include "core/level/level.h"

namespace chicane {

/// The bare ground as a mesh and a solid, for formats that have no ground of their own.
Contents groundContentsOf(const Level& level);

} // namespace chicane
