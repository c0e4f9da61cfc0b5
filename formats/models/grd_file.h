#pragma once

#include "core/model/art/voxel_model.h"
#include "core/model/basics/result.h"

#include <QByteArray>

/// The Cubos engine's voxel grids, which are y up as ours are, and their palettes.
namespace chicane {

/// The first colour is that of index 1.
Result<std::vector<Colour>> readPal(const QByteArray& bytes);

struct GrdModel {
    VoxelModel model;
    int coloursMissing = 0; ///< From the palette. They are shades of grey.
    int coloursMerged = 0;  ///< Into the nearest of the first 255.
};

Result<GrdModel> readGrd(const QByteArray& bytes, std::span<const Colour> palette);

} // namespace chicane
