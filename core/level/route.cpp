#include "core/level/route.h"

#include <functional>
#include <numeric>
#include <optional>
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
        return endsAt(edges) ? Vec3{0} : unitOr(flatIn(route.edges[edges.front()].direction, waypoint.upward), Vec3{0});
    };
    const Vec3 arriving = heading(waypoint.edgesIn);
    const Vec3 leaving = heading(waypoint.edgesOut);
    waypoint.gateNormal = unitOr(arriving + leaving, unitOr(arriving, {0, 0, 1}));
    // A road is wider along the bisector of a corner than straight across.
    const bool isEnd = endsAt(waypoint.edgesIn) || endsAt(waypoint.edgesOut);
    const double cosineOfHalfTurn = isEnd ? 1 : glm::dot(waypoint.gateNormal, arriving);
    waypoint.gateReach = waypoint.width / 2 / std::max(cosineOfHalfTurn, 0.5) + vergeWidth + waypoint.runOff;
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

/// Which of an arm's edges leads to the waypoint that is most nearly abreast of the start line.
std::size_t edgeToStartLine(const Route& route, const std::vector<std::int32_t>& arm) {
    constexpr double sidewaysWeight = 0.1;
    const RouteWaypoint& start = route.waypoints.front();
    const auto miss = [&](std::int32_t index) {
        const RouteEdge& edge = route.edges[index];
        const Vec3 offset = route.waypoints[edge.to].position - start.position;
        return std::pair(glm::dot(edge.direction, start.gateNormal) <= 0,
                         std::abs(glm::dot(offset, start.gateNormal)) + sidewaysWeight * glm::length(offset));
    };
    return static_cast<std::size_t>(std::ranges::min_element(arm, {}, miss) - arm.begin());
}

/// Gives the waypoints of an arm their distances from the start line, between those of its ends. If it rejoins much
/// earlier in the lap than it left, it has passed the line, as a pit lane does. A lesser loop back is no lap.
void measureArm(Route& route, const std::vector<std::int32_t>& arm, std::vector<std::optional<double>>& distances) {
    // No edge counts as nothing, not even a teleporter's.
    const auto lengthOf = [&](std::size_t count) {
        return std::accumulate(arm.begin(), arm.begin() + static_cast<std::ptrdiff_t>(count), 0.0,
                               [&](double sum, std::int32_t edge) { return sum + route.edges[edge].length + 1; });
    };
    const std::int32_t last = route.edges[arm.back()].to;
    const double from = distances[route.edges[arm.front()].from].value_or(0);
    const double to = last == 0 ? route.length : distances[last].value_or(from);
    const double length = lengthOf(arm.size());
    double lengthToLine = infinity;
    if (from - to > route.length / 3 && from - to + length >= route.length / 2) {
        const std::size_t line = to == 0 ? arm.size() - 1 : edgeToStartLine(route, arm);
        route.edges[arm[line]].endsLap = true;
        lengthToLine = lengthOf(line + 1);
    }
    double covered = 0;
    for (const std::int32_t index : arm) {
        const RouteEdge& edge = route.edges[index];
        covered += edge.length + 1;
        if (distances[edge.to]) {
            return;
        }
        if (lengthToLine == infinity) {
            distances[edge.to] = glm::mix(from, to, covered / length);
        } else if (covered < lengthToLine) {
            distances[edge.to] = glm::mix(from, route.length, covered / lengthToLine);
        } else {
            distances[edge.to] = to * (covered - lengthToLine) / (length - lengthToLine + 1);
        }
    }
}

void markLapEnds(Route& route) {
    for (RouteEdge& edge : route.edges) {
        edge.endsLap = edge.to == route.finish;
    }
    std::vector<std::optional<double>> distances(route.waypoints.size());
    distances.front() = 0;
    for (const std::vector<std::int32_t>& arm : route.closed ? route.arms() : Route::Arms{}) {
        measureArm(route, arm, distances);
    }
}

void measureRemaining(Route& route) {
    for (RouteWaypoint& waypoint : route.waypoints) {
        waypoint.remaining = infinity;
    }
    if (route.finish != noIndex && !route.closed) {
        route.waypoints[route.finish].remaining = 0;
    }
    using Visit = std::pair<double, std::int32_t>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
    const auto reachBy = [&](const RouteEdge& edge, double remaining) {
        if (remaining + edge.length < route.waypoints[edge.from].remaining) {
            route.waypoints[edge.from].remaining = remaining + edge.length;
            queue.emplace(remaining + edge.length, edge.from);
        }
    };
    for (const RouteEdge& edge : route.edges) {
        reachBy(edge, edge.endsLap ? 0 : infinity);
    }
    while (!queue.empty()) {
        const auto [remaining, at] = queue.top();
        queue.pop();
        for (const std::int32_t index : route.waypoints[at].edgesIn) {
            reachBy(route.edges[index], remaining);
        }
    }
}

} // namespace

int Route::forkCount() const {
    const auto forks = [](const RouteWaypoint& waypoint) { return waypoint.edgesOut.size() > 1; };
    return static_cast<int>(std::ranges::count_if(waypoints, forks));
}

Route::Arms Route::arms() const {
    Arms all;
    std::vector<bool> isTaken(edges.size());
    std::vector<bool> isReached(waypoints.size());
    for (std::int32_t first = 0; first < std::ssize(edges); ++first) {
        if (isTaken[first]) {
            continue;
        }
        std::vector<std::int32_t>& arm = all.emplace_back();
        isReached[edges[first].from] = true;
        for (std::int32_t edge = first; edge != noIndex;) {
            const std::int32_t to = edges[edge].to;
            arm.push_back(edge);
            isTaken[edge] = true;
            edge = isReached[to] || waypoints[to].edgesOut.empty() ? noIndex : waypoints[to].edgesOut.front();
            isReached[to] = true;
        }
    }
    return all;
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
    markLapEnds(route);
    measureRemaining(route);
}

} // namespace chicane
