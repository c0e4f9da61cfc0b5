#include "core/analysis/rules/rules.h"

namespace chicane::rules {

namespace {

/// Whether a link runs back along its neighbours. The middle of a zigzag opposes them too, but lies beside them.
bool runsBackwards(const Route& route, const RouteEdge& edge) {
    const RouteWaypoint& from = route.waypoints[edge.from];
    const RouteWaypoint& to = route.waypoints[edge.to];
    bool overlaps = false;
    for (const auto& [neighbours, farEnd] : {std::pair(&from.edgesIn, &to), {&to.edgesOut, &from}}) {
        if (neighbours->empty()) {
            continue;
        }
        if (glm::dot(route.edges[neighbours->front()].direction, edge.direction) > -0.5) {
            return false;
        }
        overlaps = overlaps ||
                   route.distanceToEdge(neighbours->front(), farEnd->position) < std::min(farEnd->width, roadWidth) / 2;
    }
    return overlaps && edge.kind != EdgeKind::Teleport && !from.edgesIn.empty() && !to.edgesOut.empty();
}

/// Deletes the end that has least to lose: the one that was pulled furthest, unless more hangs on it.
QuickFix fixOfBackwardLink(const Baked& baked, const RouteEdge& edge) {
    const Route& route = *baked.level.route;
    const auto worth = [&](std::int32_t index) {
        const RouteWaypoint& gate = route.waypoints[index];
        const RouteEdge& other = route.edges[index == edge.from ? gate.edgesIn.front() : gate.edgesOut.front()];
        return std::tuple(index == 0, gate.edgesIn.size() + gate.edgesOut.size(),
                          !baked.track.waypoints.find(baked.waypointIds[index])->tags.empty(), -other.length);
    };
    return fixByDeleting("Delete the Stray Waypoint",
                         {{Category::Waypoint, baked.waypointIds[std::ranges::min({edge.from, edge.to}, {}, worth)]}});
}

} // namespace

void backwardLinks(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    for (const RouteEdge& edge : baked.track.waypoints.empty() ? std::span<const RouteEdge>{} : route.edges) {
        if (runsBackwards(route, edge)) {
            const Waypoint& from = *baked.track.waypoints.find(baked.waypointIds[edge.from]);
            problems.push_back(
                {"backward-link", Severity::Warning,
                 fmt::format("{} leads {:.0f} u backwards, so drivers have to turn round", titleOf(from), edge.length),
                 from.position, refOf(from), fixOfBackwardLink(baked, edge)});
        }
    }
}

} // namespace chicane::rules
