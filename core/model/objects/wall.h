#pragma once

#include "core/model/objects/chain.h"

namespace chicane {

/// Only the direction of its velocity counts.
struct WallPoint : ChainPoint {
    static constexpr bool hasSpeed = false;
    static constexpr double usualSpeed = 1;

    UnknownKeys unknown;
    PointId id;

    static void forEachKey(auto&& visit, auto&... point) {
        visit(positionKey, point.position...);
        visit(directionKey, point.velocity...);
    }

    bool operator==(const WallPoint&) const = default;
};

/// Its points lie along the middle of its foot.
struct Wall {
    static constexpr ObjectKind about{Category::Wall, "wall", "walls", Form::Chain, 1, 0xC08060, 'V'};
    static constexpr Category category = about.category;
    using Point = WallPoint;

    std::string id;
    double height = 10;
    double thickness = 4;
    bool closed = false;
    std::vector<WallPoint> points;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... wall) {
        visit(Key{"height", "Height", "u", {0.5, 200}}, wall.height...);
        visit(Key{"thickness", "Thickness", "u", {0.5, 200}}, wall.thickness...);
        visit(closedKey, wall.closed...);
    }

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, thickness / 2, 0, closed, {points.begin(), points.end()}}; }
    bool operator==(const Wall&) const = default;
};

} // namespace chicane
