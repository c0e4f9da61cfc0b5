#include "core/analysis/rules/rules.h"

#include "core/baking/road_route.h"

namespace chicane::rules {

namespace {

void checkMainWay(const Baked& baked, const Vec3& end, Problems& problems) {
    const RaceMode mode = baked.track.race.mode;
    const bool followsRoad = baked.track.waypoints.empty();
    if (mode == RaceMode::Circuit) {
        if (!baked.level.route->closed) {
            problems.push_back({followsRoad ? "broken-road" : "open-circuit", Severity::Error,
                                fmt::format("The {} ends here, but a circuit must lead back to its start: "
                                            "join it up, or make the race a sprint",
                                            followsRoad ? "road" : "route"),
                                end});
        }
        return;
    }
    const std::vector<Placement> goals = baked.markersOf(goalOf(mode));
    const std::string_view goalName = mode == RaceMode::Sprint ? "finish" : "market";
    if (!followsRoad || std::ranges::count(goals, end, &Placement::position) > 0) {
        return;
    }
    if (!goals.empty()) {
        problems.push_back(
            {"broken-road", Severity::Error, fmt::format("The road ends here, short of the {}", goalName), end});
    } else {
        problems.push_back({"no-finish", mode == RaceMode::Sprint ? Severity::Warning : Severity::Error,
                            fmt::format("There is no {} tile: put one at the end of the road", goalName), end});
    }
}

} // namespace

void routeEnd(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    if (route.waypoints.empty()) {
        return;
    }
    if (route.length < 1) {
        problems.push_back({"no-route", Severity::Error, "The first waypoint leads nowhere: link it to one further on",
                            route.waypoints.front().position});
        return;
    }
    if (route.finish == noIndex) {
        problems.push_back({"endless-route", Severity::Error,
                            "The main way runs into a loop that passes neither the start nor a finish",
                            route.waypoints.front().position});
        return;
    }
    checkMainWay(baked, route.waypoints[route.finish].position, problems);
    for (const RouteEdge& edge : route.edges) {
        if (route.remainingAfter(edge) == infinity && route.waypoints[edge.from].remaining < infinity) {
            problems.push_back({"dead-end", Severity::Error, "This arm of the route never rejoins it",
                                route.waypoints[edge.to].position});
        }
    }
}

} // namespace chicane::rules
