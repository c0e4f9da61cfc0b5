#pragma once

#include "core/baking/tiles/square_grid.h"
#include "core/geometry/shape.h"

#include <span>

namespace chicane {

/// Where an upright line passes through a triangle.
struct Crossing {
    double height;
    Vec3 normal;
};

/// Lowest first. Where an underside rests on a top, the underside comes later.
std::vector<Crossing> crossingsOver(const Shape& shape, const Vec3& point);

/// Somewhere that a car could stand.
struct Floor {
    double height = 0;
    bool isCovered = false;
    Vec3 gradient{0}; ///< How it climbs along x and z. It counts only in a kit's pieces.
};

/// The floors over each square of a piece, found by looking down through its collision shape.
class TileFloors {
public:
    /// Only a piece that `isFromKit` may have ramps and overhanging road.
    TileFloors(Shape shape, const Footprint& footprint, bool isFromKit);

    const SquareGrid& squares() const { return m_squares; }
    /// Lowest first.
    std::span<const Floor> at(const Square& square) const { return m_floors[m_squares.slotOf(square)]; }
    /// The one that a wheel rolls onto from this height without meeting a kerb. Null if there is none.
    const Floor* near(const Square& square, double height) const;
    /// The same from a floor one step away, which may be climbing.
    const Floor* onwardFrom(const Floor& floor, const Square& square, const Square& step) const;
    /// The height of the highest surface, whether or not it is a floor. Negative if the square is bare.
    double topAt(const Square& square) const { return m_tops[m_squares.slotOf(square)]; }

    /// Whether a floor at about this height carries on over a point outside the piece, as a lay-by that overhangs does.
    bool overhangsAt(const Vec3& point) const;

    /// Forgets the floors of each slot that is not marked.
    void keepOnly(const std::vector<bool>& marked);

private:
    SquareGrid m_squares;
    Shape m_shape;
    bool m_isFromKit;
    std::vector<std::vector<Floor>> m_floors;
    std::vector<double> m_tops;
};

} // namespace chicane
