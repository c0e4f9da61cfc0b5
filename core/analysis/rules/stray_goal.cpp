#include "core/analysis/rules/rules.h"

#include "core/baking/route/road_route.h"
#include "core/edits/route/route_repair.h"

namespace chicane::rules {

void strayGoal(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    const MarkerKind kind = goalOf(baked.track.race.mode);
    if (baked.track.waypoints.empty() || kind == MarkerKind::Grid || route.empty() || route.closed ||
        route.finish == noIndex) {
        return;
    }
    const std::vector<Placement> goals = baked.markersOf(kind);
    const auto isAtEnd = [&](const Placement& goal) {
        return glm::distance(goal.position, route.waypoints[route.finish].position) <= roadWidth / 2;
    };
    if (goals.empty() || std::ranges::any_of(goals, isAtEnd)) {
        return;
    }
    const Vec3 place = goals.front().position;
    problems.push_back(
        {"stray-goal",
         Severity::Warning,
         fmt::format("The race ends at its last waypoint, and not at this {}", nameOf(kind)),
         place,
         {},
         {"End the Route Here", [place](const Baked& now, Random& random) { return deriveEnd(now, place, random); }}});
}

} // namespace chicane::rules
