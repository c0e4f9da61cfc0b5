#include "core/level/route.h"

#include <functional>
#include <queue>
#include <utility>

namespace chicane {
namespace {

/// A gate counts this far past the road's edge: across the pavement and a little more.
constexpr double vergeWidth = 14;

void aimGate(const Route& route, RouteWaypoint& waypoint) {
    const auto endsAt = [&](const std::vector<std::int32_t>& edges) {
        return edges.empty() || route.edges[edges.front()].kind == EdgeKind::Teleport;
    };
    const auto heading = [&](const std::vector<std::int32_t>& edges) {
        return endsAt(edges) ? Vec3{0} : unitOr(flat(route.edges[edges.front()].direction), Vec3{0});
    };
    const Vec3 arriving = heading(waypoint.edgesIn);
    const Vec3 leaving = heading(waypoint.edgesOut);
    waypoint.gateNormal = unitOr(arriving + leaving, unitOr(arriving, {0, 0, 1}));
    // A road is wider along the bisector of a corner than straight across.
    const bool isEnd = endsAt(waypoint.edgesIn) || endsAt(waypoint.edgesOut);
    const double cosineOfHalfTurn = isEnd ? 1 : glm::dot(waypoint.gateNormal, arriving);
    waypoint.gateReach = waypoint.width / 2 / std::max(cosineOfHalfTurn, 0.5) + vergeWidth;
}

void followMainWay(Route& route) {
    std::vector<bool> seen(route.waypoints.size());
    route.length = 0;
    std::int32_t at = 0;
    while (!seen[at] && !route.waypoints[at].edgesOut.empty()) {
        seen[at] = true;
        const RouteEdge& edge = route.edges[route.waypoints[at].edgesOut.front()];
        route.length += edge.length;
        at = edge.to;
    }
    route.closed = at == 0 && seen[0];
    // A main way that runs into itself anywhere but the start never finishes.
    route.finish = seen[at] && !route.closed ? noIndex : at;
}

void measureRemaining(Route& route) {
    for (RouteWaypoint& waypoint : route.waypoints) {
        waypoint.remaining = infinity;
    }
    if (route.finish == noIndex) {
        return;
    }
    if (!route.closed) {
        route.waypoints[route.finish].remaining = 0;
    }
    using Visit = std::pair<double, std::int32_t>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
    queue.emplace(0, route.finish);
    while (!queue.empty()) {
        const auto [remaining, at] = queue.top();
        queue.pop();
        for (const std::int32_t index : route.waypoints[at].edgesIn) {
            const RouteEdge& edge = route.edges[index];
            if (remaining + edge.length < route.waypoints[edge.from].remaining) {
                route.waypoints[edge.from].remaining = remaining + edge.length;
                queue.emplace(remaining + edge.length, edge.from);
            }
        }
    }
}

} // namespace

int Route::forkCount() const {
    const auto forks = [](const RouteWaypoint& waypoint) { return waypoint.edgesOut.size() > 1; };
    return static_cast<int>(std::ranges::count_if(waypoints, forks));
}

double Route::distanceToEdge(std::int32_t edge, const Vec3& point) const {
    const Vec3& from = waypoints[edges[edge].from].position;
    const Vec3& to = edges[edge].kind == EdgeKind::Teleport ? from : waypoints[edges[edge].to].position;
    return glm::distance(nearestOnSegment(from, to, point), point);
}

std::int32_t Route::nearestEdge(const Vec3& point) const {
    std::int32_t nearest = 0;
    double least = infinity;
    for (std::int32_t edge = 0; edge < std::ssize(edges); ++edge) {
        const double distance = distanceToEdge(edge, point);
        if (distance < least) {
            least = distance;
            nearest = edge;
        }
    }
    return nearest;
}

void linkRoute(Route& route) {
    if (route.waypoints.empty()) {
        return;
    }
    for (std::int32_t index = 0; index < std::ssize(route.edges); ++index) {
        RouteEdge& edge = route.edges[index];
        const Vec3 span = route.waypoints[edge.to].position - route.waypoints[edge.from].position;
        edge.length = glm::length(span);
        edge.direction = unitOr(span, {0, 0, 1});
        route.waypoints[edge.from].edgesOut.push_back(index);
        route.waypoints[edge.to].edgesIn.push_back(index);
    }
    for (RouteWaypoint& waypoint : route.waypoints) {
        aimGate(route, waypoint);
    }
    for (RouteEdge& edge : route.edges) {
        if (edge.kind == EdgeKind::Teleport) {
            edge.length = 0;
            edge.direction = route.waypoints[edge.from].gateNormal;
        }
    }
    followMainWay(route);
    measureRemaining(route);
}

} // namespace chicane
