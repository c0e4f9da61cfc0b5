#include "core/analysis/rules/rules.h"

#include "core/baking/route_queries.h"

namespace chicane::rules {

void routeThroughWalls(const Baked& baked, Problems& problems) {
    if (baked.track.waypoints.empty()) {
        return;
    }
    const TileView view(baked.track.tiles, *baked.assets);
    // The wall by which the route comes back onto the road is part of the same trouble.
    std::set<std::int32_t> reachedThroughWall;
    for (const RouteEdge& edge : baked.level.route->edges) {
        const std::optional<Vec3> wall = whereWalled(baked.level, edge);
        const bool isReported = reachedThroughWall.contains(edge.from);
        if (!wall && !(isReported && whereOffRoad(baked, view, edge))) {
            continue;
        }
        if (!isReported) {
            problems.push_back({"route-through-wall",
                                Severity::Error,
                                "The route runs into a wall here",
                                *wall,
                                {},
                                mendByDeriving(baked, edge)});
        }
        reachedThroughWall.insert(edge.to);
    }
}

} // namespace chicane::rules
