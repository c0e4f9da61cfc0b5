#pragma once

#include "core/model/slab.h"
#include "core/model/terrain.h"

namespace chicane {

/// Fills the hollow under the source up to the source's height. If that would spill off the map or into the sea, or
/// cover more than about 2 km², it fills only up to the brim.
FloodedLake floodFrom(const Terrain& terrain, const MapSize& size, const Vec3& source);

} // namespace chicane
