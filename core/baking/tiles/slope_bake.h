#pragma once

#include "core/model/art/tile_set.h"

namespace chicane {

/// Bends a flat deck, and all that stands on it, into half of a slope. Its underside stays level.
Contents bentInto(Slope slope, Contents deck);

} // namespace chicane
