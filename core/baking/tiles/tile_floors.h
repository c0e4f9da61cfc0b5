#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/shape.h"

#include <span>

namespace chicane {

/// One of the 68 x 68 squares of a tile, seen from above: x, then z.
using Square = glm::ivec2;

inline constexpr std::array<Square, 4> sideSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

inline bool isInTile(const Square& square) {
    return square.x >= 0 && square.x < tileVoxels && square.y >= 0 && square.y < tileVoxels;
}

inline int slotOf(const Square& square) {
    return square.y * tileVoxels + square.x;
}

inline Square squareAt(int slot) {
    return {slot % tileVoxels, slot / tileVoxels};
}

/// In the tile's own frame.
inline Vec3 middleOfSquare(const Square& square) {
    return {square.x + 0.5 - cellSize / 2, 0, square.y + 0.5 - cellSize / 2};
}

inline Square squareUnder(const Vec3& point) {
    return glm::clamp(Square(Vec2{point.x, point.z} + cellSize / 2), 0, tileVoxels - 1);
}

/// Somewhere that a car could stand.
struct Floor {
    double height = 0;
    bool isCovered = false;
};

/// The floors over each square of a tile, found by looking down through its collision shape.
class TileFloors {
public:
    explicit TileFloors(const Shape& shape);

    /// Lowest first.
    std::span<const Floor> at(const Square& square) const { return m_floors[slotOf(square)]; }
    /// The one that a wheel rolls onto from this height without meeting a kerb. Null if there is none.
    const Floor* near(const Square& square, double height) const;
    /// The height of the highest surface, whether or not it is a floor. Negative if the square is bare.
    double topAt(const Square& square) const { return m_tops[slotOf(square)]; }

private:
    std::vector<std::vector<Floor>> m_floors;
    std::vector<double> m_tops;
};

} // namespace chicane
