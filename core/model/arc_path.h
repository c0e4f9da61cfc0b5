#pragma once

#include "core/model/track.h"

namespace chicane {

/// Beside an arc road's lanes, as wide as a tile's pavement. A barrier stands outside it.
inline constexpr double shoulderWidth = 10;
inline constexpr double barrierThickness = 1;

/// A cross-section of a wall or an arc road.
struct ArcStation {
    Vec3 position; ///< The middle of the wall's foot, or of the road's surface.
    Vec3 tangent;
    double distance = 0; ///< From the first point.
    double width = 0;
    double bankDegrees = 0;

    /// Along the surface, to the right.
    Vec3 across() const {
        return rightOf(tangent) * portable::cosDegrees(bankDegrees) - up * portable::sinDegrees(bankDegrees);
    }
    double halfDeckWidth() const { return width / 2 + shoulderWidth + barrierThickness; }
};

/// From end to end, so close together that a car feels no corner between them. The chain must be sound.
std::vector<ArcStation> stationsOf(const ArcRoad& road);
std::vector<ArcStation> stationsOf(const Wall& wall);

/// How much of a change of width or bank has been made at this t of a piece. It starts and stops gently.
inline double easedShare(double t) {
    return t * t * (3 - 2 * t);
}

/// How far the middle of the road lies above a point, so that its lower edge does not.
inline double liftOf(const RoadPoint& point) {
    return ArcStation{.width = point.width}.halfDeckWidth() * std::abs(portable::sinDegrees(point.bankDegrees));
}

/// An end of an open arc road, facing away from the road.
Placement endOf(const ArcRoad& road, bool atFront);
/// Whether cars can drive from one end of road straight onto another.
bool endsMeet(const Placement& first, const Placement& second);
/// The edge of a cell that an end lies on squarely, level and unbanked; the cell is the one that it leads into.
std::optional<TileEdge> tileEdgeAt(const ArcRoad& road, bool atFront);

/// One in which the track's arc roads join its tiles.
TileView viewOf(const Track& track, const Assets& assets);

} // namespace chicane
