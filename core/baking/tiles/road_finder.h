#pragma once

#include "core/baking/tiles/tile_floors.h"
#include "core/model/art/tile_set.h"

namespace chicane {

/// Works out a piece's road from its floors. Where roads of several heights leave it and no ramp joins them, it takes
/// the one nearest to `likelyHeight`, or else the highest.
FoundRoad findRoad(const TileFloors& floors, std::optional<double> likelyHeight = {});

} // namespace chicane
