#pragma once

#include "core/level/contents.h"

#include <array>

namespace chicane {

using Voxel = glm::ivec3;

/// A box of palette indices, y up. Index 0 is empty.
class VoxelModel {
public:
    explicit VoxelModel(const Voxel& size)
        : m_size(size), m_cells(static_cast<std::size_t>(size.x) * size.y * size.z) {}

    std::array<Colour, 256> palette{};

    const Voxel& size() const { return m_size; }

    bool contains(const Voxel& voxel) const {
        return voxel.x >= 0 && voxel.x < m_size.x && voxel.y >= 0 && voxel.y < m_size.y && voxel.z >= 0 &&
               voxel.z < m_size.z;
    }

    /// Empty outside the box.
    std::uint8_t at(const Voxel& voxel) const { return contains(voxel) ? m_cells[offsetOf(voxel)] : 0; }
    bool filled(const Voxel& voxel) const { return at(voxel) != 0; }
    void set(const Voxel& voxel, std::uint8_t index) { m_cells[offsetOf(voxel)] = index; }

    /// One horizontal slice, row by row.
    std::span<const std::uint8_t> layer(int y) const {
        return {m_cells.data() + offsetOf({0, y, 0}), static_cast<std::size_t>(m_size.x) * m_size.z};
    }

    bool operator==(const VoxelModel&) const = default;

private:
    std::size_t offsetOf(const Voxel& voxel) const {
        return (static_cast<std::size_t>(voxel.y) * m_size.z + voxel.z) * m_size.x + voxel.x;
    }

    Voxel m_size;
    std::vector<std::uint8_t> m_cells;
};

} // namespace chicane
