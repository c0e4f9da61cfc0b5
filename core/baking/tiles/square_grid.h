#pragma once

#include "core/model/art/footprint.h"

namespace chicane {

/// One square unit of a piece, seen from above: x, then z.
using Square = glm::ivec2;

inline constexpr std::array<Square, 4> sideSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// The squares of a piece, 68 x 68 to a cell. A slot counts them row by row.
struct SquareGrid {
    Footprint footprint;

    Square size() const { return Square{footprint.columns, footprint.rows} * tileVoxels; }
    int count() const { return size().x * size().y; }
    bool contains(const Square& square) const {
        return square.x >= 0 && square.x < size().x && square.y >= 0 && square.y < size().y;
    }
    int slotOf(const Square& square) const { return square.y * size().x + square.x; }
    Square at(int slot) const { return {slot % size().x, slot / size().x}; }
    /// In the piece's own frame.
    Vec3 middleOf(const Square& square) const {
        return Vec3{square.x + 0.5, 0, square.y + 0.5} - footprint.size() / 2.0;
    }
    Square under(const Vec3& point) const {
        return glm::clamp(Square(Vec2{point.x, point.z} + Vec2(size()) / 2.0), Square{0}, size() - 1);
    }
};

} // namespace chicane
