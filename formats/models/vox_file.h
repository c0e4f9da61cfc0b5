#pragma once

#include "core/model/art/voxel_model.h"
#include "core/model/basics/result.h"

#include <QByteArray>

/// MagicaVoxel files. Their z is up and ours is y: (x, y, z) there is (x, z, depth - 1 - y) here. Colours with an
/// emissive material glow.
namespace chicane {

/// What a file shows in its first frame, merged into one model, with figures in the file's own axes.
struct VoxScene {
    /// A lone instance keeps its whole box, so that a tile stays 68 wide. Several get the box round their voxels.
    VoxelModel model;
    int version = 0;
    std::size_t storedModels = 0;
    std::int64_t storedVoxels = 0;
    Voxel firstSize{0};
    std::size_t instances = 0;
    std::size_t visibleInstances = 0;
    std::int64_t placedVoxels = 0; ///< Before overlaps are merged.
    Vec3 lowestCorner{0};          ///< Of the voxels that show.
};

Result<VoxScene> readVoxScene(const QByteArray& bytes);
Result<VoxelModel> readVox(const QByteArray& bytes);

/// The model must be at most 256 voxels a side.
QByteArray writeVox(const VoxelModel& model);

} // namespace chicane
