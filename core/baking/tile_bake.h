#pragma once

#include "core/model/result.h"
#include "core/model/tile_set.h"
#include "core/model/voxel_model.h"

namespace chicane {

/// What a tile set says of a tile's model.
struct TileBody {
    int roadHeight = 0; ///< How many layers of voxels lie below the road surface.
    Surface surface = Surface::Road;
    CollisionFilter filter;
};

/// Gives a kind of tile its mesh, stand-in, solid and plan picture, and the meshes and solids of the ramps that it
/// carries. Every placed copy shares them.
Result<TileKind> bakeTile(TileKind kind, const VoxelModel& model, const TileBody& body);

/// Gives a kind of prop its mesh and shape. `voxelSize` is in units.
Result<PropKind> bakeProp(PropKind kind, const VoxelModel& model, double voxelSize);

/// Bodies and a wheel, each centred on its origin and drawn at the size of the simulation's car.
CarArt bakeCarArt(std::span<const VoxelModel> bodies, const VoxelModel& wheel);

} // namespace chicane
