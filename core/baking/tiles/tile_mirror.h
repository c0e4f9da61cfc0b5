#pragma once

#include "core/model/art/tile_set.h"

namespace chicane {

/// The tile with its x reversed: art, collision, openings and all that it carries.
TileKind mirrorOf(TileKind kind);
Contents mirrorOf(Contents contents);

} // namespace chicane
