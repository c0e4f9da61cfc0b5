#include "core/analysis/rules/rules.h"

#include "core/level/level_queries.h"

#include <set>

namespace chicane::rules {

namespace {

/// Whether another ramp throws cars at this one's lip, as on the far bank of a river.
bool isLanding(const Level& level, const RampOutline& ramp) {
    constexpr double longestJump = 200;
    bool found = false;
    forEachNear(level, &ChunkIndex::ramps, ramp.bounds().grown(longestJump), [&](const RampOutline& other) {
        const Vec3 foot = ramp.placement.toLocal(other.placement.position);
        found = found || (glm::dot(other.placement.forward, ramp.placement.forward) < -0.9 && foot.z > ramp.length &&
                          std::abs(foot.x) < (ramp.width + other.width) / 2);
    });
    return found;
}

} // namespace

void backwardRamps(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    std::set<const RampOutline*> reported;
    for (const RouteEdge& edge : route.edges) {
        const RouteWaypoint& from = route.waypoints[edge.from];
        const Vec3& to = route.waypoints[edge.to].position;
        const Box region = Box{glm::min(from.position, to), glm::max(from.position, to)}.grown(from.width / 2);
        forEachNear(baked.level, &ChunkIndex::ramps, region, [&](const RampOutline& ramp) {
            const Vec3 lip = ramp.placement.toWorld({0, 0, ramp.length});
            const bool facesBack = glm::dot(ramp.placement.forward, edge.direction) < -0.7;
            const bool onRoute = glm::distance(nearestOnSegment(from.position, to, lip), lip) < from.width / 2;
            if (facesBack && onRoute && !isLanding(baked.level, ramp) && reported.insert(&ramp).second) {
                problems.push_back({"backward-ramp", Severity::Warning,
                                    "This ramp faces against the route, so cars meet it as a wall", lip});
            }
        });
    }
}

} // namespace chicane::rules
