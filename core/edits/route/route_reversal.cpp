#include "core/edits/route/route_reversal.h"

#include "core/baking/route/road_route.h"
#include "core/baking/route/route_queries.h"
#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/marker_edits.h"
#include "core/edits/objects/object_edits.h"

namespace chicane {
namespace {

void reverseLinks(Track& track, const Baked& baked) {
    const Route& route = *baked.level.route;
    std::map<std::string, std::vector<std::string>> ledFrom;
    const auto addLink = [&](const std::string& from, const std::string& to) {
        if (std::ranges::count(ledFrom[to], from) == 0) {
            ledFrom[to].push_back(from);
        }
    };
    // The route lists the main way's edges first.
    for (const RouteEdge& edge : route.edges) {
        addLink(baked.waypointIds[edge.from], baked.waypointIds[edge.to]);
    }
    for (const Waypoint& waypoint : baked.track.waypoints) {
        for (const std::string& link : waypoint.next) {
            addLink(waypoint.id, link);
        }
    }
    for (Waypoint waypoint : baked.track.waypoints) {
        waypoint.next = ledFrom[waypoint.id];
        track.waypoints.put(std::move(waypoint));
    }
}

bool leadsAlong(const Route& route, const Placement& placement) {
    const std::int32_t edge = route.nearestEdge(placement.position);
    const RouteEdge& nearest = route.edges[edge];
    return route.distanceToEdge(edge, placement.position) <= route.waypoints[nearest.to].gateReach &&
           glm::dot(nearest.direction, placement.forward) > 0.5;
}

void turnDevices(Track& track, const Baked& baked) {
    const Route& route = *baked.level.route;
    for (const Ramp& ramp : baked.track.ramps) {
        // Of a pair across a gap, the far one is the launch now.
        if (leadsAlong(route, ramp.placement()) && !facesAnotherRamp(baked.level, ramp.outline())) {
            track.ramps.put(turnedRound(ramp));
        }
    }
    for (const Beam& beam : baked.track.beams) {
        if (!beam.points.empty() && leadsAlong(route, beam.placement())) {
            track.beams.put(reversed(beam));
        }
    }
    forEachObject(baked.track, [&]<typename Object>([[maybe_unused]] const Object& object) {
        if constexpr (requires { object.turnedRound(); }) {
            if (leadsAlong(route, object.placement())) {
                tableOf<Object>(track).put(object.turnedRound());
            }
        }
    });
}

/// Far enough back from the end of an open route for four cars to line up, and facing away from it.
Placement lineUpPlace(const Route& route) {
    double left = std::min(cellSize * 0.7, route.length / 2);
    const RouteEdge* edge = &route.edges[route.waypoints[route.finish].edgesIn.front()];
    while (left > edge->length && !route.waypoints[edge->from].edgesIn.empty()) {
        left -= edge->length;
        edge = &route.edges[route.waypoints[edge->from].edgesIn.front()];
    }
    return {route.waypoints[edge->to].position - edge->direction * left, unitOr(-flat(edge->direction), {0, 0, 1})};
}

Result<Track> reverseMarkers(Track track, const Baked& baked, Random& random) {
    const Route& route = *baked.level.route;
    const Assets& assets = *baked.assets;
    const std::vector<Placement> grids = baked.markersOf(MarkerKind::Grid);
    const MarkerKind goal = goalOf(track.race.mode);
    if (grids.empty()) {
        return track;
    }
    const Placement turnedGrid{grids.front().position, -grids.front().forward};
    if (route.closed) {
        return relocateMarker(std::move(track), assets, {turnedGrid, MarkerKind::Grid}, random);
    }
    Result<Track> edited = relocateMarker(std::move(track), assets, {lineUpPlace(route), MarkerKind::Grid}, random);
    if (!edited || goal == MarkerKind::Grid) {
        return edited;
    }
    return relocateMarker(*edited, assets, {turnedGrid, goal}, random);
}

} // namespace

Result<Track> reverseRoute(const Baked& baked, Random& random) {
    const Route& route = *baked.level.route;
    if (route.empty() || route.finish == noIndex) {
        return fail("There is no whole route to reverse");
    }
    Track track = baked.track;
    if (!track.waypoints.empty()) {
        reverseLinks(track, baked);
    }
    turnDevices(track, baked);
    return reverseMarkers(std::move(track), baked, random).map([&](Track edited) {
        // A circuit with a grid begins at the waypoint nearest to it, wherever its line now is.
        const bool gridDecides = route.closed && !baked.markersOf(MarkerKind::Grid).empty();
        edited.race.start = gridDecides ? "" : baked.waypointIds[route.finish];
        return edited;
    });
}

} // namespace chicane
