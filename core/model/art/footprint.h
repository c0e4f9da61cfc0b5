#pragma once

#include "core/geometry/grid.h"

namespace chicane {

inline constexpr int maxPieceCells = 8; ///< Along a side.
inline constexpr int maxPieceClimb = 4; ///< In levels.

/// The cells that a piece covers, in its own frame, whose origin is their middle.
struct Footprint {
    int columns = 1;
    int rows = 1;

    int count() const { return columns * rows; }
    bool isLarge() const { return count() > 1; }
    bool valid() const { return std::min(columns, rows) >= 1 && std::max(columns, rows) <= maxPieceCells; }
    Vec3 size() const { return {columns * cellSize, 0, rows * cellSize}; }
    Footprint turnedBy(int quarterTurns) const { return quarterTurns % 2 == 0 ? *this : Footprint{rows, columns}; }
    int cellsAlong(Side side) const { return side == Side::North || side == Side::South ? columns : rows; }
    /// The middle of one cell's edge on a side, facing out.
    Placement edge(Side side, int cell) const {
        const Placement middle{sideVector(side) * size() / 2.0, sideVector(side)};
        return {middle.toWorld({(cell + 0.5 - cellsAlong(side) / 2.0) * cellSize, 0, 0}), middle.forward};
    }

    auto operator<=>(const Footprint&) const = default;
};

/// One cell of a piece. A tile of one cell is its own only part.
struct PiecePart {
    Footprint footprint;
    int column = 0;
    int row = 0;

    static PiecePart numbered(const Footprint& footprint, int index) {
        return {footprint, index % footprint.columns, index / footprint.columns};
    }
    /// The one that is nearest to a point of the piece's frame.
    static PiecePart under(const Footprint& footprint, const Vec3& point) {
        const Cell cell =
            MapSize{footprint.columns, footprint.rows}.nearest(Cell::under(point + footprint.size() / 2.0));
        return {footprint, cell.x, cell.z};
    }

    int index() const { return row * footprint.columns + column; }
    bool valid() const {
        return footprint.valid() && MapSize{footprint.columns, footprint.rows}.contains({column, row});
    }
    /// The middle of its cell, in the piece's frame.
    Vec3 middle() const { return Cell{column, row}.centre() - footprint.size() / 2.0; }

    auto operator<=>(const PiecePart&) const = default;
};

} // namespace chicane
