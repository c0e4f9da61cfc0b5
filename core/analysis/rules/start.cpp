#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void start(const Baked& baked, Problems& problems) {
    const Track& track = baked.track;
    const std::vector<Placement> grids = baked.markersOf(MarkerKind::Grid);
    if (grids.empty() && track.waypoints.empty()) {
        problems.push_back({"no-start", Severity::Error,
                            "There is no start: paint a road, put a start gantry on one, or place waypoints",
                            baked.level.builtBounds().centre()});
    }
    for (std::size_t extra = 1; extra < grids.size(); ++extra) {
        problems.push_back({"several-starts", Severity::Error, "There is more than one start: remove all but one",
                            grids[extra].position});
    }
    const Route& route = *baked.level.route;
    if (!grids.empty() && !route.empty() &&
        glm::dot(route.edges[route.nearestEdge(grids[0].position)].direction, grids[0].forward) < -0.5) {
        problems.push_back({"backward-start", Severity::Warning, "The start faces against the route: turn it round",
                            grids[0].position});
    }
    if (!track.race.start.empty() && track.waypoints.find(track.race.start) == nullptr) {
        problems.push_back({"dangling-link", Severity::Error,
                            fmt::format("The race starts at waypoint {}, which does not exist", track.race.start),
                            baked.level.grid.value_or(Placement{}).position});
    }
}

} // namespace chicane::rules
