#pragma once

#include "core/geometry/copy_on_write.h"
#include "core/geometry/grid.h"

#include <memory>
#include <vector>

namespace chicane {

/// Terrain has a sample of its height at each corner of a quad, and is stored and compared in square patches of quads.
inline constexpr int quadsPerCell = 4;
inline constexpr double quadSize = cellSize / quadsPerCell;
inline constexpr int patchQuads = 16;
inline constexpr int quadsPerPatch = patchQuads * patchQuads;
inline constexpr double patchSize = patchQuads * quadSize;
/// One more than the largest map's quads need, for its last samples.
inline constexpr int maxPatchesAcross = maxMapCells * quadsPerCell / patchQuads + 1;

/// A sample, the quad to its south-east, or a patch: its column, then its row.
using GridPoint = glm::ivec2;

inline GridPoint patchOf(const GridPoint& quad) {
    return {quad.x >> 4, quad.y >> 4};
}
inline int slotInPatch(const GridPoint& quad) {
    return (quad.y & 15) * patchQuads + (quad.x & 15);
}
static_assert(patchQuads == 16);
inline GridPoint quadOf(const GridPoint& patch, int slot) {
    return patch * patchQuads + GridPoint{slot % patchQuads, slot / patchQuads};
}
inline GridPoint quadUnder(const Vec3& point) {
    return {cellIndex(point.x * quadsPerCell), cellIndex(point.z * quadsPerCell)};
}
inline Vec3 placeOfSample(const GridPoint& sample, double height = 0) {
    return {sample.x * quadSize, height, sample.y * quadSize};
}
inline Vec3 middleOfQuad(const GridPoint& quad) {
    return placeOfSample(quad) + Vec3{quadSize / 2, 0, quadSize / 2};
}
inline GridPoint lastSampleOf(const MapSize& size) {
    return GridPoint{size.columns, size.rows} * quadsPerCell;
}
inline Box boundsOfPatch(const GridPoint& patch) {
    return {placeOfSample(patch * patchQuads), placeOfSample((patch + 1) * patchQuads)};
}

/// Row by row, with both corners included.
template <typename Visit>
void forEachBetween(const GridPoint& first, const GridPoint& last, Visit&& visit) {
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            visit(GridPoint{column, row});
        }
    }
}

/// Between the corners of a quad, which is two flat triangles that meet from north-west to south-east.
inline double heightInQuad(double northWest, double northEast, double southWest, double southEast, const Vec2& share) {
    return share.x > share.y ? northWest + (northEast - northWest) * share.x + (southEast - northEast) * share.y
                             : northWest + (southWest - northWest) * share.y + (southEast - southWest) * share.x;
}

/// Patches that may be absent. Copies share all that they have not changed.
template <typename Patch>
class PatchGrid {
public:
    const Patch* at(const GridPoint& place) const {
        const Row* row = rowAt(place.y);
        return row != nullptr && static_cast<std::size_t>(place.x) < row->size() ? (*row)[place.x].get() : nullptr;
    }

    /// Null takes it away. The place must not be negative.
    void set(const GridPoint& place, std::shared_ptr<const Patch> patch) {
        if (patch.get() != at(place)) {
            Rows& rows = owned(m_rows);
            rows.resize(std::max<std::size_t>(rows.size(), place.y + 1));
            Row& row = owned(rows[place.y]);
            row.resize(std::max<std::size_t>(row.size(), place.x + 1));
            row[place.x] = std::move(patch);
        }
    }

    /// Visits the places where the two differ, row by row. What they share is skipped.
    template <typename Visit>
    void forEachDifference(const PatchGrid& other, Visit&& visit) const {
        const auto sizeOf = [](const auto* list) { return list == nullptr ? 0 : static_cast<int>(list->size()); };
        const int rows = m_rows == other.m_rows ? 0 : std::max(sizeOf(m_rows.get()), sizeOf(other.m_rows.get()));
        for (int row = 0; row < rows; ++row) {
            const int columns =
                rowAt(row) == other.rowAt(row) ? 0 : std::max(sizeOf(rowAt(row)), sizeOf(other.rowAt(row)));
            for (GridPoint place{0, row}; place.x < columns; ++place.x) {
                const Patch* ours = at(place);
                const Patch* theirs = other.at(place);
                if (ours != theirs && (ours == nullptr || theirs == nullptr || *ours != *theirs)) {
                    visit(place);
                }
            }
        }
    }

    template <typename Visit>
    void forEach(Visit&& visit) const {
        forEachDifference({}, [&](const GridPoint& place) { visit(place, *at(place)); });
    }

    bool operator==(const PatchGrid& other) const {
        bool same = true;
        forEachDifference(other, [&](const GridPoint&) { same = false; });
        return same;
    }

private:
    using Row = std::vector<std::shared_ptr<const Patch>>;
    using Rows = std::vector<std::shared_ptr<Row>>;

    const Row* rowAt(int row) const {
        return m_rows && static_cast<std::size_t>(row) < m_rows->size() ? (*m_rows)[row].get() : nullptr;
    }

    std::shared_ptr<Rows> m_rows;
};

} // namespace chicane
