#pragma once

#include "core/model/art/voxel_model.h"

namespace chicane {

/// How a model's voxels become world units.
struct VoxelFrame {
    Vec3 origin{0}; ///< The point of the model, in voxels, that lands on 0, 0, 0.
    double scale = 1;
    bool buried = false; ///< Its underside is in the ground, and needs no faces.

    Vec3 toUnits(const Vec3& voxels) const { return (voxels - origin) * scale; }
};

/// Few large faces, with the colours and soft corner shadows in a texture. A `coarseness` above 1 gives an LOD
/// for the distance, built of blocks that many voxels wide but still painted voxel by voxel.
Mesh meshVoxels(const VoxelModel& model, const VoxelFrame& frame, int coarseness = 1);

/// The model from above, with heights shown by shading.
Texture planOf(const VoxelModel& model);

} // namespace chicane
