#pragma once

#include "core/model/art/model.h"
#include "core/model/art/tile_set_spec.h"

/// Turns, scales and moves a designer's models into place.
namespace chicane {

/// As a heading turns: one quarter takes +z to +x.
Model turnedModel(Model model, int quarterTurns);

bool isTileWide(const Model& model);

/// Voxels come out 68 x 68. A mesh comes out centred on x and z, with its lowest point at y = 0.
Result<Model> fittedToTile(Model model, Fit fit);

/// Each voxel's box is scaled, so thin parts survive shrinking.
VoxelModel resampled(const VoxelModel& model, double scale);

/// Scaled about the middle of its base, which then lies at `base`.
Mesh standingAt(Mesh mesh, const Vec3& base, double scale);

Mesh shiftedMesh(Mesh mesh, const Vec3& shift);

/// What lies below or above these heights is pressed flat onto them.
Mesh pressedBetween(Mesh mesh, double low, double high);

/// Scaled, with the middle of its cells on x and z and its lowest point at y = 0.
Result<Mesh> fittedToGrid(Model model, const GridFit& grid);

/// What lies between two heights is stretched upwards, and what lies above them is lifted with it.
Mesh stretchedBetween(Mesh mesh, double low, double high, double extra);

} // namespace chicane
