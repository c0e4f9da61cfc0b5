#include "core/baking/route/route_queries.h"

#include "core/baking/roads/road_graph.h"
#include "core/baking/route/barriers.h"
#include "core/level/level_queries.h"
#include "core/simulation/respawn.h"

namespace chicane {
namespace {

constexpr double stride = cellSize / 4;

/// A part of an edge, in shares of its length.
struct Span {
    double from;
    double to;
};

/// Where cars neither fly nor are carried, so that the ground matters.
std::vector<Span> spansOnGround(const Route& route, const RouteEdge& edge) {
    if (edge.kind == EdgeKind::Teleport) {
        return {};
    }
    if (route.line.empty()) {
        return {{0, 1}};
    }
    std::vector<std::int32_t> points{edge.from, edge.firstLinePoint};
    while (points.back() != edge.to) {
        points.push_back(route.line[points.back()].next);
    }
    const auto isAloft = [&](std::int32_t point) { return route.line[point].airborne || route.line[point].carried; };
    const auto shareAt = [&](std::size_t index) {
        return static_cast<double>(index) / static_cast<double>(points.size() - 1);
    };
    std::vector<Span> spans;
    for (std::size_t index = 0; index + 1 < points.size(); ++index) {
        if (isAloft(points[index]) || isAloft(points[index + 1])) {
            continue;
        }
        if (spans.empty() || spans.back().to != shareAt(index)) {
            spans.push_back({shareAt(index), 0});
        }
        spans.back().to = shareAt(index + 1);
    }
    return spans;
}

bool hasRoomForCar(const Level& level, const Placement& place) {
    for (const double x : {-1.0, 1.0}) {
        for (const double z : {-1.0, 1.0}) {
            const Vec3 ground = place.toWorld(Vec3{x, 0, z} * chassisHalfSize);
            if (!level.size.bounds().contains(flat(ground)) || isInWater(level, ground - up * 2.0)) {
                return false;
            }
        }
    }
    const Vec3 normal = floorUnder(level, place.position).normal;
    return !isBuried(level, place.position + up * rideHeight) &&
           solidInWayOf(level, Placement::lyingOn(place.position, normal, place.forward)) == nullptr;
}

int stridesIn(double length) {
    return static_cast<int>(length / stride) + 1;
}

} // namespace

bool facesAnotherRamp(const Level& level, const RampOutline& ramp) {

    bool found = false;
    forEachNear(level, &ChunkIndex::ramps, ramp.bounds().grown(longestJump), [&](const RampOutline& other) {
        const Vec3 foot = ramp.placement.toLocal(other.placement.position);
        found = found || (glm::dot(other.placement.forward, ramp.placement.forward) < -0.9 && foot.z > ramp.length &&
                          std::abs(foot.x) < (ramp.width + other.width) / 2);
    });
    return found;
}

std::optional<Vec3> firstWall(const Level& level, const Vec3& from, const Vec3& to) {
    if (isBuried(level, from) && !isOnRamp(level, from)) {
        return from;
    }
    const double length = glm::distance(from, to);
    const Vec3 direction = unitOr(to - from, up);
    const int strides = stridesIn(length);
    for (int index = 0; index < strides; ++index) {
        const Vec3 start = from + direction * (length * index / strides);
        const RayHit hit = castRay(level, start, direction, length / strides);
        if (hit.found() && hit.normal.y < 0.5 && !isOnRamp(level, start + direction * hit.distance)) {
            return start + direction * hit.distance;
        }
    }
    return std::nullopt;
}

std::optional<Placement> gridAt(const Level& level, const Vec3& place) {
    const Route& route = *level.route;
    if (route.empty()) {
        return hasRoomForCar(level, {place}) ? std::optional(gridFor({place})) : std::nullopt;
    }
    const RouteEdge* edge = &route.edges[route.nearestEdge(place)];
    const auto along = [&](const Vec3& position) {
        return Placement{position, unitOr(flat(edge->direction), {0, 0, 1})};
    };
    Placement car = along(place);
    if (!hasRoomForCar(level, car)) {
        car = along(nearestOnSegment(route.waypoints[edge->from].position, route.waypoints[edge->to].position, place));
    }
    // Over a river or on a ramp, the route has room a little further back.
    for (int tries = 0; tries < 8 && !hasRoomForCar(level, car) && !route.waypoints[edge->from].edgesIn.empty();
         ++tries) {
        edge = &route.edges[route.waypoints[edge->from].edgesIn.front()];
        car = along(route.waypoints[edge->from].position);
    }
    return gridFor(car);
}

std::optional<Vec3> whereOffRoad(const Route& route, const RoadGraph& roads, const RouteEdge& edge) {
    constexpr double pavementReach = 7;
    const auto isOff = [&](const Vec3& point) {
        // A point on a cell's edge may belong to the road on either side.
        return std::ranges::none_of(std::array{-0.5, 0.5}, [&](double lead) {
            const std::optional<RoadSpot> centre = roads.centreNear(point + edge.direction * lead);
            return centre && flatDistance(centre->position, point) <= centre->width / 2 + pavementReach;
        });
    };
    for (const Span& span : spansOnGround(route, edge)) {
        const int strides = stridesIn(edge.length * (span.to - span.from));
        const auto pointAt = [&](double index) {
            return route.waypoints[edge.from].position +
                   edge.direction * (edge.length * glm::mix(span.from, span.to, index / strides));
        };
        for (int index = 0; index < strides; ++index) {
            if (isOff(pointAt(index)) && isOff(pointAt(index + 1))) {
                return pointAt(index + 1);
            }
        }
    }
    return std::nullopt;
}

} // namespace chicane
