#pragma once

#include "core/baking/tiles/square_grid.h"
#include "core/model/art/tile_set.h"

namespace chicane {

/// Finds the lines that keep furthest from the kerbs.
class CentreLines {
public:
    CentreLines(const SquareGrid& squares, const std::vector<bool>& drivable);

    /// The points lie on the piece's edges, and the road joins them.
    std::vector<Vec3> between(const Vec3& from, const Vec3& to) const;

private:
    bool isDrivable(const Square& square) const {
        return m_squares.contains(square) && m_drivable[m_squares.slotOf(square)];
    }
    std::vector<Vec3> roomiestPath(int first, int last) const;
    Vec3 betweenKerbs(const Vec3& point, const Vec3& direction) const;

    SquareGrid m_squares;
    const std::vector<bool>& m_drivable;
    std::vector<double> m_room; ///< For each slot, the square of its distance to the nearest that is not drivable.
};

/// Of the circle that fits the points best. Infinity if they lie on a line.
double fittedRadius(std::span<const Vec3> line);

/// Whether it is far enough from the plain straight or quarter circle between two openings for the route to care.
bool straysFromPlain(std::span<const Vec3> line, Openings openings);

} // namespace chicane
