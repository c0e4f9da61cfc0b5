#pragma once

#include "core/geometry/placement.h"

#include <array>
#include <compare>
#include <cstdint>

namespace chicane {

inline constexpr int tileVoxels = 68;
inline constexpr double cellSize = tileVoxels;
inline constexpr double levelHeight = 17;
inline constexpr double deckThickness = 3; ///< Of raised road.
inline constexpr double roadWidth = 46;
inline constexpr int maxMapCells = 1024;
inline constexpr int maxLevels = 16;

/// Tracks and levels are stored, compared and baked in square chunks of this many cells a side.
inline constexpr int chunkCells = 16;
inline constexpr int cellsPerChunk = chunkCells * chunkCells;

/// A side of a cell, counted in quarter turns of heading. North is the top of the plan.
enum class Side : std::uint8_t { South, East, North, West };

inline constexpr std::array allSides{Side::South, Side::East, Side::North, Side::West};

inline Side turned(Side side, int quarterTurns) {
    return static_cast<Side>((static_cast<int>(side) + quarterTurns) & 3);
}

inline Side opposite(Side side) {
    return turned(side, 2);
}

inline Vec3 sideVector(Side side) {
    constexpr std::array<Vec3, 4> vectors{{{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}}};
    return vectors[static_cast<int>(side)];
}

inline Side nearestSide(const Vec3& direction) {
    if (std::abs(direction.x) > std::abs(direction.z)) {
        return direction.x > 0 ? Side::East : Side::West;
    }
    return direction.z < 0 ? Side::North : Side::South;
}

/// The column or row that a coordinate falls in. Far-off values are held to where an int is safe.
inline int cellIndex(double coordinate) {
    constexpr int bias = 1 << 20;
    return static_cast<int>(std::clamp(coordinate / cellSize + bias, 0.0, 2.0 * bias)) - bias;
}

struct Cell {
    int x = 0;
    int z = 0;
    int level = 0;

    /// The level 0 cell under a point.
    static Cell under(const Vec3& point) { return {cellIndex(point.x), cellIndex(point.z)}; }

    /// The middle of the cell, on its road surface.
    Vec3 centre() const { return {(x + 0.5) * cellSize, level * levelHeight, (z + 0.5) * cellSize}; }

    Cell neighbour(Side side) const {
        const Vec3 step = sideVector(side);
        return {x + static_cast<int>(step.x), z + static_cast<int>(step.z), level};
    }

    int slotInChunk() const { return z % chunkCells * chunkCells + x % chunkCells; }
    auto operator<=>(const Cell&) const = default;
};

/// The cell that a point on or just above a level road is in.
inline Cell cellOfRoadAt(const Vec3& point) {
    Cell cell = Cell::under(point);
    cell.level = static_cast<int>(std::clamp((point.y + 4) / levelHeight, 0.0, maxLevels - 1.0));
    return cell;
}

struct MapSize {
    int columns = 68;
    int rows = 68;

    bool contains(const Cell& cell) const {
        return cell.x >= 0 && cell.x < columns && cell.z >= 0 && cell.z < rows && cell.level >= 0 &&
               cell.level < maxLevels;
    }

    bool valid() const { return columns >= 1 && columns <= maxMapCells && rows >= 1 && rows <= maxMapCells; }
    Box bounds() const { return {Vec3{0}, {columns * cellSize, 0, rows * cellSize}}; }

    Cell nearest(const Cell& cell) const {
        return {std::clamp(cell.x, 0, columns - 1), std::clamp(cell.z, 0, rows - 1), cell.level};
    }

    int chunkColumns() const { return (columns + chunkCells - 1) / chunkCells; }
    int chunkRows() const { return (rows + chunkCells - 1) / chunkCells; }
    int chunkCount() const { return chunkColumns() * chunkRows(); }
    int chunkOf(const Cell& cell) const { return cell.z / chunkCells * chunkColumns() + cell.x / chunkCells; }

    Cell cellOf(int chunk, int slot, int level = 0) const {
        return {chunk % chunkColumns() * chunkCells + slot % chunkCells,
                chunk / chunkColumns() * chunkCells + slot / chunkCells, level};
    }

    /// A box that is off the map counts as over the cells or chunks at its edge.
    template <typename Visit>
    void forEachCellUnder(const Box& box, Visit&& visit) const {
        const Cell first = nearest(Cell::under(box.min));
        const Cell last = nearest(Cell::under(box.max));
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                visit(Cell{x, z});
            }
        }
    }

    template <typename Visit>
    void forEachChunkUnder(const Box& box, Visit&& visit) const {
        const Cell first = nearest(Cell::under(box.min));
        const Cell last = nearest(Cell::under(box.max));
        for (int row = first.z / chunkCells; row <= last.z / chunkCells; ++row) {
            for (int column = first.x / chunkCells; column <= last.x / chunkCells; ++column) {
                visit(row * chunkColumns() + column);
            }
        }
    }

    bool operator==(const MapSize&) const = default;
};

} // namespace chicane
