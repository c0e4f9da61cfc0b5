#pragma once

#include "core/model/art/voxel_model.h"
#include "core/model/basics/result.h"

#include <variant>

namespace chicane {

/// A designer's art as it was read, y up and in its own units.
using Model = std::variant<VoxelModel, Mesh>;

inline constexpr int maxModelSide = 1024;
inline constexpr std::int64_t maxFilledVoxels = 32'000'000;
inline constexpr std::int64_t maxModelTriangles = 2'000'000;

/// Of a voxel model's whole box, filled or not, or round a mesh.
inline Vec3 sizeOf(const Model& model) {
    const auto* voxels = std::get_if<VoxelModel>(&model);
    return voxels != nullptr ? Vec3(voxels->size()) : std::get<Mesh>(model).bounds.size();
}

inline Result<> validateModelSize(const Vec3& size) {
    if (std::min({size.x, size.y, size.z}) < 1 || std::max({size.x, size.y, size.z}) > maxModelSide) {
        return fail("the model is {:.0f} x {:.0f} x {:.0f} voxels, but each side must be from 1 to {}", size.x, size.y,
                    size.z, maxModelSide);
    }
    return {};
}

inline Result<> validateFilledCount(std::int64_t count) {
    return count > maxFilledVoxels ? fail("the model has more than the limit of 32 million voxels") : Result<>{};
}

} // namespace chicane
