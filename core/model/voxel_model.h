#pragma once

#include "core/level/contents.h"

#include <algorithm>
#include <array>

namespace chicane {

using Voxel = glm::ivec3;

/// It includes its low corner and excludes its high one.
struct VoxelBox {
    Voxel low{std::numeric_limits<int>::max()};
    Voxel high{std::numeric_limits<int>::min()};

    bool empty() const { return low.x >= high.x; }
    Voxel size() const { return empty() ? Voxel{0} : high - low; }
    void include(const Voxel& voxel) {
        low = glm::min(low, voxel);
        high = glm::max(high, voxel + 1);
    }
};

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

    /// Visits each filled voxel and its index, from the bottom up.
    template <typename Visit>
    void forEachFilled(Visit&& visit) const {
        const std::uint8_t* index = m_cells.data();
        for (Voxel at{0}; at.y < m_size.y; ++at.y) {
            for (at.z = 0; at.z < m_size.z; ++at.z) {
                for (at.x = 0; at.x < m_size.x; ++at.x, ++index) {
                    if (*index != 0) {
                        visit(at, *index);
                    }
                }
            }
        }
    }
    std::size_t filledCount() const { return m_cells.size() - std::ranges::count(m_cells, 0); }
    VoxelBox filledBox() const {
        VoxelBox box;
        forEachFilled([&](const Voxel& at, std::uint8_t) { box.include(at); });
        return box;
    }

    /// A copy of what lies in the box, which may reach outside this one.
    VoxelModel part(const VoxelBox& box) const {
        VoxelModel copy(box.size());
        copy.palette = palette;
        forEachFilled([&](const Voxel& at, std::uint8_t index) {
            if (copy.contains(at - box.low)) {
                copy.set(at - box.low, index);
            }
        });
        return copy;
    }

    /// The height of the top of a column; 0 if it is empty.
    int heightAt(int x, int z) const {
        int height = m_size.y;
        while (height > 0 && !filled({x, height - 1, z})) {
            --height;
        }
        return height;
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
