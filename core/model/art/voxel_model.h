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

/// A box of palette indices, y up. Index 0 is empty. Only bricks that hold something take memory.
class VoxelModel {
public:
    explicit VoxelModel(const Voxel& size)
        : m_size(size),
          m_bricks((size + (brickSide - 1)) / brickSide),
          m_brickStarts(static_cast<std::size_t>(m_bricks.x) * m_bricks.y * m_bricks.z),
          m_rowIsUsed(static_cast<std::size_t>(m_bricks.y) * m_bricks.z),
          m_cells(brickCells) {}

    std::array<Colour, 256> palette{};

    const Voxel& size() const { return m_size; }

    bool contains(const Voxel& voxel) const {
        const glm::uvec3 place(voxel);
        const glm::uvec3 end(m_size);
        return place.x < end.x && place.y < end.y && place.z < end.z;
    }

    /// Empty outside the box.
    std::uint8_t at(const Voxel& voxel) const {
        return contains(voxel) ? m_cells[m_brickStarts[brickOf(voxel)] + offsetInBrick(voxel)] : 0;
    }
    bool filled(const Voxel& voxel) const { return at(voxel) != 0; }
    void set(const Voxel& voxel, std::uint8_t index) {
        std::uint32_t& start = m_brickStarts[brickOf(voxel)];
        if (start == 0 && index != 0) {
            start = m_cells.size();
            m_cells.resize(m_cells.size() + brickCells);
            m_rowIsUsed[rowOf(voxel)] = true;
        }
        m_cells[start + offsetInBrick(voxel)] = index;
    }

    /// Visits each filled voxel of one horizontal slice and its index, row by row.
    template <typename Visit>
    void forEachFilledIn(int y, Visit&& visit) const {
        for (Voxel first{0, y, 0}; first.z < m_size.z; ++first.z) {
            for (first.x = m_rowIsUsed[rowOf(first)] ? 0 : m_size.x; first.x < m_size.x; first.x += brickSide) {
                const std::uint32_t start = m_brickStarts[brickOf(first)];
                for (int x = 0; start != 0 && x < brickSide; ++x) {
                    if (const std::uint8_t index = m_cells[start + offsetInBrick(first) + x]; index != 0) {
                        visit(Voxel{first.x + x, y, first.z}, index);
                    }
                }
            }
        }
    }
    /// The same, from the bottom up.
    template <typename Visit>
    void forEachFilled(Visit&& visit) const {
        for (int y = 0; y < m_size.y; ++y) {
            forEachFilledIn(y, visit);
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
        if (box.low == Voxel{0} && box.high == m_size) {
            return *this;
        }
        VoxelModel copy(box.size());
        copy.palette = palette;
        forEachFilled([&](const Voxel& at, std::uint8_t index) {
            if (copy.contains(at - box.low)) {
                copy.set(at - box.low, index);
            }
        });
        return copy;
    }

    /// Whether every voxel of one horizontal slice has one in another.
    bool isCoveredBy(int y, int otherY) const {
        if (otherY < 0 || otherY >= m_size.y) {
            return false;
        }
        for (int z = 0; z < m_size.z; ++z) {
            for (int x = 0; x < m_size.x; x += brickSide) {
                const std::uint8_t* own = &m_cells[m_brickStarts[brickOf({x, y, z})] + offsetInBrick({x, y, z})];
                const std::uint8_t* other =
                    &m_cells[m_brickStarts[brickOf({x, otherY, z})] + offsetInBrick({x, otherY, z})];
                if (!std::equal(own, own + brickSide, other) &&
                    !std::equal(own, own + brickSide, other,
                                [](int first, int second) { return first == 0 || second != 0; })) {
                    return false;
                }
            }
        }
        return true;
    }

    /// The height of the top of a column; 0 if it is empty.
    int heightAt(int x, int z) const {
        int height = m_size.y;
        while (height > 0 && !filled({x, height - 1, z})) {
            --height;
        }
        return height;
    }

    bool operator==(const VoxelModel& other) const {
        bool same = m_size == other.m_size && palette == other.palette && filledCount() == other.filledCount();
        if (same) {
            forEachFilled([&](const Voxel& at, std::uint8_t index) { same = same && other.at(at) == index; });
        }
        return same;
    }

private:
    static constexpr int brickShift = 3;
    static constexpr int brickSide = 1 << brickShift;
    static constexpr int brickCells = brickSide * brickSide * brickSide;

    std::size_t rowOf(const Voxel& voxel) const {
        return static_cast<std::size_t>(voxel.y >> brickShift) * m_bricks.z + (voxel.z >> brickShift);
    }
    std::size_t brickOf(const Voxel& voxel) const { return rowOf(voxel) * m_bricks.x + (voxel.x >> brickShift); }
    static std::uint32_t offsetInBrick(const Voxel& voxel) {
        const Voxel inner = voxel & (brickSide - 1);
        return (inner.y * brickSide + inner.z) * brickSide + inner.x;
    }

    Voxel m_size;
    Voxel m_bricks;
    std::vector<std::uint32_t> m_brickStarts; ///< In `m_cells`, whose first brick stands for all the empty ones.
    std::vector<bool> m_rowIsUsed;            ///< For each row of bricks along x.
    std::vector<std::uint8_t> m_cells;
};

} // namespace chicane
