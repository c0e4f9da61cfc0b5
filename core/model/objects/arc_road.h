#pragma once

#include "core/model/objects/wall.h"

namespace chicane {

inline constexpr Range arcRoadWidthRange{12, 300};

/// Its height is that of the road's lower edge, so that banking never digs into the ground.
struct RoadPoint : WallPoint {
    double width = roadWidth;
    double bankDegrees = 0; ///< Positive raises the left edge, for a right turn.

    static void forEachKey(auto&& visit, auto&... point) {
        WallPoint::forEachKey(visit, point...);
        visit(Key{"width", "Width", "u", arcRoadWidthRange}, point.width...);
        visit(Key{"bank", "Bank right", "°", {-45, 45}, Role::Roll}, point.bankDegrees...);
    }

    bool operator==(const RoadPoint&) const = default;
};

/// A road that follows a curve, and not the grid.
struct ArcRoad {
    static constexpr ObjectKind about{Category::ArcRoad, "arc-road", "arcRoads", Form::Chain, 0, 0xD0D0D0, 'A'};
    static constexpr Category category = about.category;
    using Point = RoadPoint;

    std::string id;
    bool closed = false;
    std::vector<RoadPoint> points;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... road) { visit(closedKey, road.closed...); }

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, roadWidth / 2, 0, closed, {points.begin(), points.end()}}; }
    bool operator==(const ArcRoad&) const = default;
};

} // namespace chicane
