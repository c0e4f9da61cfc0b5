#pragma once

#include "core/model/result.h"
#include "core/model/voxel_model.h"

#include <QByteArray>

/// MagicaVoxel files of one model. Their z is up and ours is y: (x, y, z) there is (x, z, depth - 1 - y) here.
/// Colours with an emissive material glow.
namespace chicane {

Result<VoxelModel> readVox(const QByteArray& bytes);
/// The model must be at most 256 voxels a side.
QByteArray writeVox(const VoxelModel& model);

} // namespace chicane
