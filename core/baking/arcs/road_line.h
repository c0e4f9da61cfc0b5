#pragma once

#include "core/model/arc_path.h"

namespace chicane {

/// The lanes of a piece of arc road as it was drawn, or of one way through a tile, before any other road bends them.
struct RoadLine {
    explicit RoadLine(std::vector<ArcStation> along, RoadPoint first = {}, RoadPoint last = {});

    RoadPoint from;
    RoadPoint to;
    Attitude attitude;
    std::vector<ArcStation> stations;
    std::array<std::vector<Vec3>, 2> edges; ///< Left and right, beside the stations.
    Box bounds;
    double exactLength = 0; ///< Of the curve between its points, if it has any.
    double leastRadius = infinity;

    /// It makes no junctions, and no other road gives way to it.
    bool isStunt() const { return chicane::isStunt(from, attitude); }

    double length() const { return stations.back().distance; }
    ArcStation at(double distance) const;
    /// The cross-section that passes through the point, as seen from above. Of several, the nearest.
    std::optional<ArcStation> abreastOf(const Vec3& point) const;
    /// The same, or else the nearer end.
    ArcStation nearestTo(const Vec3& point) const;
};

using SharedLine = std::shared_ptr<const RoadLine>;

/// How far a point lies outside a cross-section's lanes, as seen from above. Negative inside.
inline double outsideOf(const ArcStation& station, const Vec3& point) {
    const double flatShare = station.bankDegrees == 0 ? 1 : std::abs(portable::cosDegrees(station.bankDegrees));
    return flatDistance(station.position, point) - station.width / 2 * flatShare;
}

/// Whether two roads that overlap there meet, and do not pass over one another. A point's height is that of a banked
/// road's lower edge, so its middle may be well above a road that is meant to be level with it.
inline bool areLevel(const ArcStation& first, const ArcStation& second) {
    constexpr double step = 4;
    return std::abs(first.position.y - second.position.y) <= step + first.lift() + second.lift();
}

} // namespace chicane
