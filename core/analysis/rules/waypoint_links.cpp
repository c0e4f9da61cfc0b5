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
                problems.push_back({"dangling-link", Severity::Error,
                                    fmt::format("Waypoint {} leads to {}, which does not exist", waypoint.id, link),
                                    waypoint.position});
            }
        }
        if (!reached.contains(waypoint.id)) {
            unreached.push_back(&waypoint);
        }
    }
    // One broken link cuts off all that follows it, so they are reported together.
    if (!unreached.empty()) {
        const std::string others = unreached.size() > 1 ? fmt::format(" and {} more", unreached.size() - 1) : "";
        problems.push_back({"unreachable-waypoint", Severity::Warning,
                            fmt::format("Waypoint {}{} cannot be reached from the start", unreached[0]->id, others),
                            unreached[0]->position});
    }
}

} // namespace chicane::rules
