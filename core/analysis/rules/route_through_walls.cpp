#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"

namespace chicane::rules {

void routeThroughWalls(const Baked& baked, Problems& problems) {
    // A derived route keeps to the road, where only these can stand in its way.
    const bool followsRoad = baked.track.waypoints.empty();
    if (followsRoad && baked.track.walls.empty() && baked.track.props.empty() && baked.track.arcRoads.empty()) {
        return;
    }
    const RoadGraph roads(baked);
    // The wall by which the route comes back onto the road is part of the same trouble.
    std::set<std::int32_t> reachedThroughWall;
    for (const RouteEdge& edge : baked.level.route->edges) {
        const std::optional<Vec3> wall = whereWalled(baked.level, edge);
        const bool isReported = reachedThroughWall.contains(edge.from);
        if (!wall && !(isReported && whereOffRoad(*baked.level.route, roads, edge))) {
            continue;
        }
        if (!isReported) {
            problems.push_back({"route-through-wall",
                                Severity::Error,
                                "The route runs into a wall here",
                                *wall,
                                {},
                                followsRoad ? QuickFix{} : fixByDeriving(baked, edge)});
        }
        reachedThroughWall.insert(edge.to);
    }
}

} // namespace chicane::rules
