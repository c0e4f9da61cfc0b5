#include "core/analysis/rules/rules.h"

#include "core/level/level_queries.h"

namespace chicane::rules {
namespace {

/// Where a line passes through a sheet: from behind for a `way` of 1, and into its face for -1.
std::optional<Vec3> crossingOf(const Volume& sheet, const Vec3& from, const Vec3& to, double way) {

    const double before = sheet.placement.toLocal(from).z * way;
    const double after = sheet.placement.toLocal(to).z * way;
    if (before >= 0 || after < 0) {
        return std::nullopt;
    }
    const Vec3 point = glm::mix(from, to, before / (before - after));
    return sheet.localBox.contains(sheet.placement.toLocal(point)) ? std::optional(point) : std::nullopt;
}

bool isBesideTeleport(const Route& route, const RouteEdge& edge) {
    const auto teleports = [&](std::int32_t other) { return route.edges[other].kind == EdgeKind::Teleport; };
    return std::ranges::any_of(route.waypoints[edge.to].edgesOut, teleports) ||
           std::ranges::any_of(route.waypoints[edge.from].edgesIn, teleports);
}

} // namespace

void devicesOnRoute(const Baked& baked, Problems& problems) {
    if (baked.track.forceFields.empty() && baked.track.teleporters.empty()) {
        return;
    }
    const Route& route = *baked.level.route;
    for (const RouteEdge& edge : route.edges) {
        if (edge.kind == EdgeKind::Teleport) {
            continue;
        }
        const Vec3 from = route.waypoints[edge.from].position + up * rideHeight;
        const Vec3 to = route.waypoints[edge.to].position + up * rideHeight;
        forEachNear(baked.level, &ChunkIndex::volumes, {glm::min(from, to), glm::max(from, to)},
                    [&](const Volume& sheet) {
                        const bool blocks =
                            sheet.effect == Effect::Bounce && glm::dot(sheet.placement.forward, edge.direction) < -0.8;
                        if (const auto place = blocks ? crossingOf(sheet, from, to, -1) : std::nullopt) {
                            problems.push_back({"route-into-force-field", Severity::Warning,
                                                "The route runs into the face of a force field, which throws cars "
                                                "back: turn it round, or move it with the Select tool",
                                                *place});
                        }
                        const bool diverts = sheet.effect == Effect::Teleport && !isBesideTeleport(route, edge);
                        if (const auto place = diverts ? crossingOf(sheet, from, to, 1) : std::nullopt) {
                            const bool followsRoad = baked.track.waypoints.empty();
                            problems.push_back(
                                {"route-past-teleporter", Severity::Warning,
                                 fmt::format("This teleporter takes cars off the route: {}",
                                             followsRoad ? "point its exit along a road"
                                                         : "put a waypoint at each of its gates, and link the two"),
                                 *place});
                        }
                    });
    }
}

} // namespace chicane::rules
