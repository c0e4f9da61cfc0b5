#pragma once

#include "core/baking/parts/voxel_mesh.h"

namespace chicane {

/// What cars collide with: each run of like layers as a prism over its smoothed outlines, less the caps that other
/// layers cover.
Shape shapeOfVoxels(const VoxelModel& model, const VoxelFrame& frame);

} // namespace chicane
