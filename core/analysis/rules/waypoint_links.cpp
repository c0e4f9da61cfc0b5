#include "core/analysis/rules/rules.h"

#include <set>

namespace chicane::rules {

void waypointLinks(const Baked& baked, Problems& problems) {
    const ObjectTable<Waypoint>& waypoints = baked.track.waypoints;
    const std::set<std::string_view> reached(baked.waypointIds.begin(), baked.waypointIds.end());
    std::vector<const Waypoint*> unreached;
    for (const Waypoint& waypoint : waypoints) {
        for (const std::string& link : waypoint.next) {
            if (waypoints.find(link) == nullptr) {
                Waypoint mended = waypoint;
                std::erase(mended.next, link);
                problems.push_back({"dangling-link", Severity::Error,
                                    fmt::format("{} leads to {}, which does not exist", titleOf(waypoint), link),
                                    waypoint.position, refOf(waypoint), mendBy("Remove the Link", mended)});
            }
        }
        if (!reached.contains(waypoint.id)) {
            unreached.push_back(&waypoint);
        }
    }
    // One broken link cuts off all that follows it, so they are reported together.
    if (!unreached.empty()) {
        const std::string others = unreached.size() > 1 ? fmt::format(" and {} more", unreached.size() - 1) : "";
        // If the route is not whole, they are more likely the rest of it than litter.
        const Route& route = *baked.level.route;
        const bool areLitter = route.closed || (baked.track.race.mode != RaceMode::Circuit && unreached.size() == 1);
        std::set<ObjectRef> refs;
        for (const Waypoint* waypoint : unreached) {
            refs.insert(refOf(*waypoint));
        }
        problems.push_back({"unreachable-waypoint", Severity::Warning,
                            fmt::format("{}{} cannot be reached from the start", titleOf(*unreached[0]), others),
                            unreached[0]->position, refOf(*unreached[0]),
                            areLitter ? mendByDeleting("Delete the Strays", refs) : Mend{}});
    }
}

} // namespace chicane::rules
