#include "core/analysis/rules/rules.h"

#include "core/edits/objects/route_edits.h"

#include <set>

namespace chicane::rules {

namespace {

/// Offered for one chain that lies about where a link of the route runs, as a pasted one does.
QuickFix fixBySplicing(const Baked& baked, const std::vector<const Waypoint*>& strays) {
    std::set<std::string_view> ledTo;
    for (const Waypoint* stray : strays) {
        ledTo.insert(stray->next.begin(), stray->next.end());
    }
    const auto isHead = [&](const Waypoint* stray) { return !ledTo.contains(stray->id); };
    const auto isTail = [](const Waypoint* stray) { return stray->next.empty(); };
    const Route& route = *baked.level.route;
    if (route.empty() || std::ranges::count_if(strays, isHead) != 1 || std::ranges::count_if(strays, isTail) != 1) {
        return {};
    }
    const Waypoint& head = **std::ranges::find_if(strays, isHead);
    const Waypoint& tail = **std::ranges::find_if(strays, isTail);
    const auto detour = [&](const RouteEdge& edge) {
        return glm::distance(route.waypoints[edge.from].position, head.position) +
               glm::distance(tail.position, route.waypoints[edge.to].position) - edge.length;
    };
    const RouteEdge& edge = *std::ranges::min_element(route.edges, {}, detour);
    if (detour(edge) > 1.5 * cellSize) {
        return {};
    }
    return {"Link Them In",
            [from = baked.waypointIds[edge.from], to = baked.waypointIds[edge.to], first = head.id,
             last = tail.id](const Baked& now, Random&) { return spliceChain(now.track, from, to, first, last); }};
}

} // namespace

void waypointLinks(const Baked& baked, Problems& problems) {
    const ObjectTable<Waypoint>& waypoints = baked.track.waypoints;
    const std::set<std::string_view> reached(baked.waypointIds.begin(), baked.waypointIds.end());
    std::vector<const Waypoint*> unreached;
    for (const Waypoint& waypoint : waypoints) {
        for (const std::string& link : waypoint.next) {
            if (waypoints.find(link) == nullptr) {
                Waypoint fixed = waypoint;
                std::erase(fixed.next, link);
                problems.push_back({"dangling-link", Severity::Error,
                                    fmt::format("{} leads to one that does not exist", titleOf(waypoint)),
                                    waypoint.position, refOf(waypoint), fixBy("Remove the Link", fixed)});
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
        QuickFix fix = fixBySplicing(baked, unreached);
        if (fix.label.empty() && areLitter) {
            fix = fixByDeleting("Delete the Strays", refs);
        }
        problems.push_back({"unreachable-waypoint", Severity::Warning,
                            fmt::format("{}{} cannot be reached from the start: link to it with the Waypoint tool",
                                        titleOf(*unreached[0]), others),
                            unreached[0]->position, refOf(*unreached[0]), fix});
    }
}

} // namespace chicane::rules
