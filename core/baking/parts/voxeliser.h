#pragma once

#include "core/model/art/voxel_model.h"

namespace chicane {

/// What a fitted tile's mesh has over its cell, as solid voxels.
VoxelModel voxelsOfTile(const Mesh& mesh);

} // namespace chicane
