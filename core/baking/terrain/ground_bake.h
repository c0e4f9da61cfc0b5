#pragma once

#include "core/model/baked.h"

namespace chicane {

/// Fits the track's terrain to its tiles and to the bake's arc roads, where anything differs from the earlier bake.
/// That must be null, or of a track with terrain. Returns the chunks whose ground has changed.
std::set<int> bakeGround(Baked& baked, const Baked* previous);

} // namespace chicane
