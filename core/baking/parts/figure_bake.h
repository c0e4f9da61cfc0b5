#pragma once

#include "core/model/art/model.h"
#include "core/model/art/tile_set.h"

/// The art that stands free of the grid.
namespace chicane {

/// At its largest scale a prop must reach no further than the next chunk.
inline constexpr double largestPropSide = 4 * cellSize;

Result<PropKind> bakeArt(const std::string& setName, const PropSpec& spec, Model model);

/// A body faces +z, and is scaled to the length of the simulation's car.
Result<CarBodyKind> bakeArt(const std::string& setName, const CarBodySpec& spec, Model model);

/// Bodies and a wheel, each centred on its origin and drawn at the size of the simulation's car.
CarArt bakeCarArt(std::span<const VoxelModel> bodies, const VoxelModel& wheel);

} // namespace chicane
