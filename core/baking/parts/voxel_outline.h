#pragma once

#include "core/model/art/voxel_model.h"

namespace chicane {

/// A closed loop of (x, z) points. Seen from above, the solid is on the left of someone who walks along it.
using Outline = std::vector<Vec2>;

/// The edges of one layer of a model. Staircases of single voxels become the lines and arcs that they stand for;
/// true corners stay sharp.
std::vector<Outline> smoothOutlines(const VoxelModel& model, int layer);

} // namespace chicane
