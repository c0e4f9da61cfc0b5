#include "core/analysis/rules/rules.h"
#include "core/baking/route/route_queries.h"

namespace chicane::rules {

void routeThroughWalls(const Baked& baked, Problems& problems) {
    const RoadGraph roads(baked);
    const Route& route = *baked.level.route;
    for (const Blockage& blockage : std::span(baked.blockages).first(std::min(baked.blockages.size(), mostOfOneRule))) {
        // A force field has a rule of its own.
        if (blockage.source == Category::ForceField) {
            continue;
        }
        const RouteEdge& edge = route.edges[blockage.edge];
        const bool hasStrayed = !baked.track.waypoints.empty() && whereOffRoad(route, roads, edge);

        const Culprit culprit = culpritAt(baked, blockage.source, blockage.origin, blockage.position);
        problems.push_back({"route-through-wall", Severity::Warning,
                            fmt::format("{} {}: {}", culprit.title,
                                        blockage.hasWayRound ? "makes drivers leave the road" : "blocks the route",
                                        hasStrayed ? "move the waypoints back onto the road" : culprit.remedy()),
                            blockage.position, culprit.object, hasStrayed ? fixByDeriving(baked, edge) : QuickFix{}});
    }
}

} // namespace chicane::rules
