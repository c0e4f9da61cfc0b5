#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"

namespace chicane::rules {

void routeOffRoad(const Baked& baked, Problems& problems) {
    const TileView view(baked.track.tiles, *baked.assets);
    const auto isRoad = [](const TileKind* kind) { return kind != nullptr && kind->hasRoad(); };
    // With no road at all, a route across the grass is what was meant.
    if (baked.track.waypoints.empty() || (!view.hasAny(isRoad) && baked.track.arcRoads.empty())) {
        return;
    }
    const RoadGraph roads(baked);
    std::set<std::int32_t> reachedOffRoad;
    for (const RouteEdge& edge : baked.level.route->edges) {
        const std::optional<Vec3> place = whereOffRoad(*baked.level.route, roads, edge);
        if (!place) {
            continue;
        }
        if (!reachedOffRoad.contains(edge.from)) {
            problems.push_back({"route-off-road",
                                Severity::Warning,
                                "The route leaves the road here: move its waypoints with the Waypoint tool",
                                *place,
                                {},
                                fixByDeriving(baked, edge)});
        }
        reachedOffRoad.insert(edge.to);
    }
}

} // namespace chicane::rules
