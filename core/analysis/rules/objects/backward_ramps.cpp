#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"
#include "core/level/level_queries.h"

#include <set>

namespace chicane::rules {

namespace {

Problem problemWith(const Track& track, const RampOutline& outline, const Vec3& lip) {
    Problem problem{"backward-ramp", Severity::Warning, "This ramp faces against the route, so cars meet it as a wall",
                    lip};
    const auto placed = std::ranges::find(track.ramps, outline.placement, &Ramp::placement);
    if (placed != track.ramps.end()) {
        problem.object = refOf(*placed);
        problem.fix = fixBy("Turn the Ramp Round", turnedRound(*placed));
    }
    return problem;
}

} // namespace

void backwardRamps(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    std::set<const RampOutline*> reported;
    for (const RouteEdge& edge : route.edges) {
        if (edge.kind == EdgeKind::Teleport) {
            continue;
        }
        const RouteWaypoint& from = route.waypoints[edge.from];
        const Vec3& to = route.waypoints[edge.to].position;
        const Box region = Box{glm::min(from.position, to), glm::max(from.position, to)}.grown(from.width / 2);
        forEachNear(baked.level, &ChunkIndex::ramps, region, [&](const RampOutline& ramp) {
            const Vec3 lip = ramp.placement.toWorld({0, 0, ramp.length});
            const bool facesBack = glm::dot(ramp.placement.forward, edge.direction) < -0.7;
            const bool onRoute = glm::distance(nearestOnSegment(from.position, to, lip), lip) < from.width / 2;
            if (facesBack && onRoute && !facesAnotherRamp(baked.level, ramp) && reported.insert(&ramp).second) {
                problems.push_back(problemWith(baked.track, ramp, lip));
            }
        });
    }
}

} // namespace chicane::rules
