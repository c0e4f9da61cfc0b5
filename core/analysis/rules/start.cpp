#include "core/analysis/rules/rules.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/marker_edits.h"

namespace chicane::rules {

namespace {

QuickFix fixByPlacing(std::string label, const Placement& grid) {
    return {std::move(label), [grid](const Baked& baked, Random& random) {
                return relocateMarker(baked.track, *baked.assets, {grid, MarkerKind::Grid}, random);
            }};
}

Problem missingStart(const Baked& baked) {
    Problem problem{"no-start", Severity::Error,
                    "There is no start: paint a road, put a start on one, or place waypoints",
                    baked.level.builtBounds().centre()};
    const auto lengthOfRoad = [](const auto& arc) {
        return arc->road() != nullptr ? arc->stations.back().distance : 0;
    };
    if (const auto longest = std::ranges::max_element(baked.arcs, {}, lengthOfRoad);
        longest != baked.arcs.end() && lengthOfRoad(*longest) > shortestRacedRoad && baked.track.tiles.count() == 0) {
        problem.fix = {"Race Along the Road", [road = *(*longest)->road()](const Baked& now, Random& random) {
                           return withRaceAlong(now.track, road, random);
                       }};
    }
    const TileView view(baked.track.tiles, *baked.assets);
    // This runs after each edit until there is a start, so a map of scenery alone is not searched.
    if (!view.hasAny([](const TileKind* kind) { return kind != nullptr && kind->openings.count() > 1; })) {
        return problem;
    }
    for (int chunk = 0; chunk < baked.track.size().chunkCount() && problem.fix.label.empty(); ++chunk) {
        baked.track.tiles.forEachInChunk(chunk, [&](const Cell& cell, Tile) {
            for (const Side way : {Side::East, Side::South}) {
                if (problem.fix.label.empty() && view.joinedOpeningsAt(cell) == Openings{way, opposite(way)}) {
                    problem.position = cell.centre();
                    problem.fix = fixByPlacing("Put One Here", {cell.centre(), sideVector(way)});
                }
            }
        });
    }
    return problem;
}

} // namespace

void start(const Baked& baked, Problems& problems) {
    const Track& track = baked.track;
    const std::vector<Placement> grids = baked.markersOf(MarkerKind::Grid);
    if (grids.empty() && track.waypoints.empty()) {
        problems.push_back(missingStart(baked));
    }
    constexpr std::size_t mostListed = 100;
    for (std::size_t extra = 1; extra < std::min(grids.size(), mostListed); ++extra) {
        const auto remove = [grid = grids[extra]](const Baked& now, Random&) {
            return removeMarker(now.track, *now.assets, {grid, MarkerKind::Grid});
        };
        problems.push_back({"several-starts",
                            Severity::Error,
                            "There is more than one start: remove all but one",
                            grids[extra].position,
                            {},
                            {"Remove This One", remove}});
    }
    const Route& route = *baked.level.route;
    if (!grids.empty() && !route.empty() &&
        glm::dot(route.edges[route.nearestEdge(grids[0].position)].direction, grids[0].forward) < -0.5) {
        problems.push_back({"backward-start",
                            Severity::Warning,
                            "The start faces against the route: turn it round",
                            grids[0].position,
                            {},
                            fixByPlacing("Turn the Start Round", {grids[0].position, -grids[0].forward})});
    }
    if (!track.race.start.empty() && track.waypoints.find(track.race.start) == nullptr) {
        RaceRules race = track.race;
        race.start.clear();
        problems.push_back(
            {"dangling-link",
             Severity::Error,
             "The race starts at a waypoint that does not exist",
             baked.level.grid.value_or(Placement{}).position,
             {},
             {"Start at the Nearest", [race](const Baked& now, Random&) { return setRaceRules(now.track, race); }}});
    }
}

} // namespace chicane::rules
