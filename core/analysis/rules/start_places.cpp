#include "core/analysis/rules/rules.h"
#include "core/baking/route/barriers.h"
#include "core/baking/route/route_queries.h"
#include "core/edits/objects/marker_edits.h"
#include "core/simulation/respawn.h"

namespace chicane::rules {

namespace {

bool isOverRoad(const RoadGraph& roads, const Vec3& point) {
    // The pavement will do.
    constexpr double kerbReach = 6;
    const std::optional<RoadSpot> centre = roads.centreNear(point);
    return centre && roads.surfaceHeightAt(point) &&
           flatDistance(centre->position, point) <= centre->width / 2 + kerbReach;
}

/// What is wrong with one of the places behind the grid.
std::optional<Problem> faultOfPlace(const Baked& baked, const RoadGraph& roads, const Placement& place,
                                    bool wantsRoad) {
    const RayHit floor = floorUnder(baked.level, place.position);
    const Vec3 ground = place.position - up * (floor.found() ? floor.distance : 0);
    if (const Solid* solid = solidInWayOf(baked.level, Placement::lyingOn(ground, floor.normal, place.forward))) {
        const Culprit culprit = culpritAt(baked, solid->source, solid->placement.position, ground);
        return Problem{"blocked-start", Severity::Warning,
                       fmt::format("{} is where a car lines up on the start grid: move one of them", culprit.title),
                       ground, culprit.object};
    }
    if (!floor.found() || (wantsRoad && !isOverRoad(roads, ground))) {
        return Problem{
            "start-off-road", Severity::Warning,
            "A car on the start grid lines up off the road here: the start needs half a cell of road behind it",
            ground};
    }
    return std::nullopt;
}

std::optional<Problem> faultOfGrid(const Baked& baked, const RoadGraph& roads, const Placement& grid) {
    const Route& route = *baked.level.route;

    if (baked.track.waypoints.empty() && roads.portsOf(roads.pieceAt(grid.position, grid.forward * 0.5)).none()) {
        return Problem{"start-off-road", Severity::Error,
                       "The start grid is not on a road, so the race has no route: move it with the Marker tool",
                       grid.position};
    }
    if (!baked.track.waypoints.empty() && !route.empty()) {
        const std::int32_t edge = route.nearestEdge(grid.position);
        if (route.distanceToEdge(edge, grid.position) > route.waypoints[route.edges[edge].to].gateReach) {
            return Problem{"start-off-road", Severity::Warning,
                           "The start grid is away from the route: move it with the Marker tool", grid.position};
        }
    }
    const bool wantsRoad = !baked.markersOf(MarkerKind::Grid).empty() && isOverRoad(roads, grid.position);
    // A lone car stands in the middle, where none of a full grid does.
    for (int slot = 0; slot <= maxRacers; ++slot) {
        const Placement place = slot < maxRacers ? placeOnGrid(grid, slot, maxRacers) : placeOnGrid(grid, 0, 1);
        if (std::optional<Problem> fault = faultOfPlace(baked, roads, place, wantsRoad)) {
            return fault;
        }
    }
    return std::nullopt;
}

/// On the middle of the nearest road, facing as nearly as it did. A road over or under it comes first.
std::optional<Placement> onNearestRoad(const RoadGraph& roads, const Placement& grid) {
    constexpr int ringsAround = 12;
    constexpr int ways = 16;
    constexpr double stride = cellSize / 4;
    for (int index = ways - 1; index < ringsAround * ways; ++index) {
        const int ring = index / ways;
        const Vec3 place = grid.position + headingVector(360.0 * index / ways) * (ring * stride);
        for (int step = 0; step < 4 * maxLevels; ++step) {
            const int rise = step % 2 == 0 ? -step / 2 : (step + 1) / 2;
            const Vec3 point = place + up * (rise * levelHeight / 2);
            if (const std::optional<RoadSpot> spot =
                    roads.surfaceHeightAt(point) ? roads.centreNear(point) : std::nullopt) {
                const Vec3 forward = unitOr(flat(spot->direction), grid.forward);
                return Placement{spot->position, glm::dot(forward, grid.forward) < 0 ? -forward : forward};
            }
        }
    }
    return std::nullopt;
}

/// Along the main way, nearest first.
std::vector<Placement> placesNear(const Route& route, const Vec3& point) {
    constexpr double stride = cellSize / 8;
    constexpr double reach = 8 * cellSize;
    std::vector<Placement> places;
    for (const std::int32_t index : route.empty() ? std::vector<std::int32_t>{} : route.arms().front()) {
        const RouteEdge& edge = route.edges[index];
        for (int step = 0; step * stride < edge.length && route.distanceToEdge(index, point) < reach; ++step) {
            places.push_back({route.waypoints[edge.from].position + edge.direction * (step * stride),
                              unitOr(flat(edge.direction), {0, 0, 1})});
        }
    }
    std::ranges::stable_sort(places, {}, [&](const Placement& place) { return glm::distance(place.position, point); });
    return places;
}

Result<Baked> withGridAt(const Baked& baked, const Placement& grid, Random& random) {
    return relocateMarker(baked.track, *baked.assets, {grid, MarkerKind::Grid}, random).map([&](Track track) {
        // The head of an open route stays its start.
        track.race.start = baked.level.route->closed ? "" : baked.track.race.start;
        return bake(std::move(track), baked.assets, &baked);
    });
}

Result<Track> moveGridClear(const Baked& before, Random& random) {
    constexpr int mostTries = 24;
    const Placement old = before.level.grid.value_or(Placement{});
    const std::optional<Placement> onRoad =
        before.track.waypoints.empty() ? onNearestRoad(RoadGraph(before), old) : std::nullopt;
    const Result<Baked> baked = onRoad ? withGridAt(before, *onRoad, random) : before;
    if (!baked) {
        return failure(baked);
    }
    const RoadGraph roads(*baked);
    int tries = 0;
    for (const Placement& place : placesNear(*baked->level.route, onRoad.value_or(old).position)) {
        if (faultOfGrid(*baked, roads, place)) {
            continue;
        }
        if (++tries > mostTries) {
            break;
        }
        // A start tile puts it in the middle of its cell.
        const Result<Baked> moved = withGridAt(before, place, random);
        if (moved && moved->level.grid && !faultOfGrid(*moved, RoadGraph(*moved), *moved->level.grid)) {
            return moved->track;
        }
    }
    return fail("There is no clear road for the start near here: move it with the Marker tool");
}

} // namespace

void startPlaces(const Baked& baked, Problems& problems) {
    const std::optional<Placement>& grid = baked.level.grid;
    if (std::optional<Problem> fault = grid ? faultOfGrid(baked, RoadGraph(baked), *grid) : std::nullopt) {
        fault->fix = {"Move the Start", moveGridClear};
        problems.push_back(*fault);
    }
}

} // namespace chicane::rules
