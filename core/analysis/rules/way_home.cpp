#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void wayHome(const Baked& baked, Problems& problems) {
    if (!baked.level.playsFetch()) {
        return;
    }
    const Route& route = *baked.level.route;
    const auto isOneWayAt = [&](const RouteWaypoint& gate) {
        return std::ranges::any_of(baked.track.teleporters, [&](const Teleporter& pair) {
            return !pair.twoWay && glm::distance(pair.gates[0].position, gate.position) <= gate.gateReach;
        });
    };
    const auto report = [&](const RouteWaypoint& gate, std::string_view what) {
        problems.push_back({"no-way-home", Severity::Warning,
                            fmt::format("In fetch the prize is brought back along the route, but {}", what),
                            gate.position});
    };
    for (const RouteEdge& edge : route.edges) {
        const RouteWaypoint& from = route.waypoints[edge.from];
        const bool beginsHere = from.edgesIn.empty() || route.edges[from.edgesIn.front()].kind != edge.kind;
        if (edge.kind == EdgeKind::Teleport && isOneWayAt(from)) {
            report(from, "this teleporter is not two-way");
        } else if (edge.kind == EdgeKind::Beam && beginsHere) {
            report(from, "this beam runs against cars on their way home");
        }
    }
}

} // namespace chicane::rules
