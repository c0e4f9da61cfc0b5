#pragma once

#include "core/geometry/shape.h"
#include "core/model/art/tile_set.h"

namespace chicane {

/// Works out a tile's road from its shape alone, which is centred on x and z and has its bottom at y = 0. Where
/// roads of several heights leave the tile, it takes the one nearest to `likelyHeight`, or else the highest.
FoundRoad findRoad(const Shape& shape, std::optional<double> likelyHeight = {});

} // namespace chicane
