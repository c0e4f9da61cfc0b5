#include "core/analysis/rules/rules.h"

#include "core/baking/roads/road_graph.h"
#include "core/baking/route/road_route.h"
#include "core/edits/objects/marker_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"

namespace chicane::rules {

namespace {

/// Offered where another loose end of road lies a few cells away in the same row or column.
QuickFix fixOfGap(const Baked& baked, const Vec3& end) {
    constexpr int widestGap = 4;
    const TileView view(baked.track.tiles, *baked.assets);
    const Cell from = cellOfRoadAt(end);
    for (const Side side : allSides) {
        Cell to = from.neighbour(side);
        for (int gap = 0; gap < widestGap && view.openingsAt(to).count() == 0; ++gap) {
            to = to.neighbour(side);
        }
        if (!view.joinedOpeningsAt(from).has(side) && view.joinedOpeningsAt(to).count() == 1) {
            return {"Close the Gap", [=](const Baked& now, Random&) {
                        return paintRoad(now.track, *now.assets, elbowOfCells(from, to));
                    }};
        }
    }
    return {};
}

QuickFix fixOfOpenCircuit(const Baked& baked) {
    return {"Link It to the Start",
            [last = baked.waypointIds[baked.level.route->finish], first = baked.waypointIds.front()](
                const Baked& now, Random&) { return toggleLink(now.track, last, first); }};
}

void checkMainWay(const Baked& baked, const Vec3& end, Problems& problems) {
    const Route& route = *baked.level.route;
    const RaceMode mode = baked.track.race.mode;
    const bool followsRoad = baked.track.waypoints.empty();
    if (mode == RaceMode::Circuit) {
        if (!route.closed) {
            problems.push_back({followsRoad ? "broken-road" : "open-circuit",
                                Severity::Error,
                                fmt::format("The {} ends here, but a circuit must lead back to its start: "
                                            "join it up with the {} tool, or make the race a sprint",
                                            followsRoad ? "road" : "route", followsRoad ? "Road" : "Waypoint"),
                                end,
                                {},
                                followsRoad ? fixOfGap(baked, end) : fixOfOpenCircuit(baked)});
        }
        return;
    }
    const std::vector<Placement> goals = baked.markersOf(goalOf(mode));
    const std::string_view goalName = mode == RaceMode::Sprint ? "finish" : "market";
    if (!followsRoad || std::ranges::count(goals, end, &Placement::position) > 0) {
        return;
    }
    if (!goals.empty()) {
        problems.push_back({"broken-road",
                            Severity::Error,
                            fmt::format("The road ends here, short of the {}: join it up with the Road tool", goalName),
                            end,
                            {},
                            fixOfGap(baked, end)});
        return;
    }
    const Marker goal{{end, route.waypoints[route.finish].gateNormal}, goalOf(mode)};
    problems.push_back({"no-finish",
                        mode == RaceMode::Sprint ? Severity::Warning : Severity::Error,
                        fmt::format("There is no {}: put one at the end of the road", goalName),
                        end,
                        {},
                        {"Put It Here", [goal](const Baked& now, Random& random) {
                             return relocateMarker(now.track, *now.assets, goal, random);
                         }}});
}

} // namespace

void routeEnd(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    // With no road under the start, that is all that there is to say.
    const auto isStartOffRoad = [](const Problem& problem) {
        return problem.rule == "start-off-road" && problem.severity == Severity::Error;
    };
    if (route.waypoints.empty() || std::ranges::any_of(problems, isStartOffRoad)) {
        return;
    }
    if (route.length < 1) {
        problems.push_back({"no-route", Severity::Error,
                            "The first waypoint leads nowhere: link it to one further on with the Waypoint tool",
                            route.waypoints.front().position});
        return;
    }
    if (route.finish == noIndex) {
        problems.push_back({"endless-route", Severity::Error,
                            "The main way runs into a loop that passes neither the start nor a finish: relink it with "
                            "the Waypoint tool",
                            route.waypoints.front().position});
        return;
    }
    checkMainWay(baked, route.waypoints[route.finish].position, problems);
    for (const RouteEdge& edge : route.edges) {
        if (route.remainingAfter(edge) == infinity && route.waypoints[edge.from].remaining < infinity) {
            problems.push_back({"dead-end", Severity::Warning,
                                "This arm of the route never rejoins it: link it on with the Waypoint tool",
                                route.waypoints[edge.to].position});
        }
    }
}

} // namespace chicane::rules
