#include "core/simulation/progress.h"

#include "core/geometry/grid.h"

#include <optional>
#include <span>

namespace chicane {
namespace {

constexpr int maxGatesPerStep = 64;
/// An arm of a fork is forgotten once it is this much further away than the nearest.
constexpr double armGiveUpDistance = 60;

double alongEdge(const Route& route, const RouteEdge& edge, const Vec3& position) {
    return glm::dot(position - route.waypoints[edge.from].position, edge.direction);
}

RouteCursor steppedOn(const Route& route, const RouteCursor& cursor, std::int32_t edgeOut) {
    return {edgeOut, cursor.lap + (route.edges[cursor.edge].endsLap ? 1 : 0), cursor.passed + 1};
}

bool isWithinGate(const Route& route, std::int32_t waypoint, const Move& move) {
    const RouteWaypoint& gate = route.waypoints[waypoint];
    // On its wheels, a car a level higher is on a bridge. In the air it may be jumping over the gate. One that is
    // well below has fallen off, or is passing under.
    const double height = glm::dot(move.to - gate.position, route.upAt(waypoint));
    const double highest = move.grounded || gate.upward != up ? levelHeight : 120;
    const auto across = [&](const Vec3& point) { return flatIn(point, gate.upward); };
    const Vec3 nearest = nearestOnSegment(across(move.from), across(move.to), across(gate.position));
    return height > std::min(gate.girth, 0.0) - 6 && height < highest + std::max(gate.girth, 0.0) &&
           glm::distance(nearest, across(gate.position)) <= gate.gateReach;
}

/// Past the edge's length, which serves outside a corner, or past the gate's bisector, which serves inside it.
bool isPastEnd(const Route& route, const RouteEdge& edge, const Vec3& position) {
    const RouteWaypoint& gate = route.waypoints[edge.to];
    return alongEdge(route, edge, position) > edge.length || glm::dot(position - gate.position, gate.gateNormal) > 0;
}

/// Takes the cursors that follow from the old ones, without repeats.
class CursorSet {
public:
    void add(const RouteCursor& cursor) {
        const auto held = all();
        if (m_count < m_cursors.size() && std::ranges::find(held, cursor.edge, &RouteCursor::edge) == held.end()) {
            m_cursors[m_count++] = cursor;
        }
    }

    std::span<RouteCursor> all() { return {m_cursors.data(), m_count}; }

private:
    std::array<RouteCursor, 16> m_cursors;
    std::size_t m_count = 0;
};

class Follower {
public:
    Follower(const Route& route, const Move& move) : m_route(route), m_move(move) {}

    CursorSet reached;

    void follow(const RouteCursor& cursor) {
        if (!goForwards(cursor) && !goBackwards(cursor)) {
            reached.add(cursor);
        }
    }

private:
    bool goForwards(const RouteCursor& cursor) {
        const RouteEdge& edge = m_route.edges[cursor.edge];
        const RouteWaypoint& gate = m_route.waypoints[edge.to];
        if (edge.kind == EdgeKind::Teleport || !isPastEnd(m_route, edge, m_move.to) ||
            !isWithinGate(m_route, edge.to, m_move) || m_gatesLeft-- <= 0) {
            return false;
        }

        if (gate.edgesOut.empty()) {
            reached.add({cursor.edge, edge.endsLap ? 1 : cursor.lap, cursor.passed});
        }
        for (const std::int32_t edgeOut : gate.edgesOut) {
            const RouteCursor next = steppedOn(m_route, cursor, edgeOut);
            if (!goForwards(next)) {
                reached.add(next);
            }
        }
        return true;
    }

    bool goBackwards(const RouteCursor& cursor) {
        const RouteEdge& edge = m_route.edges[cursor.edge];
        const RouteWaypoint& gate = m_route.waypoints[edge.from];
        if (alongEdge(m_route, edge, m_move.to) >= 0 || !isWithinGate(m_route, edge.from, m_move) ||
            m_gatesLeft-- <= 0) {
            return false;
        }
        bool moved = false;
        for (const std::int32_t edgeIn : gate.edgesIn) {
            // In the wedge outside a corner a racer is before this edge yet past the last. Staying stops a flicker.
            const RouteEdge& previous = m_route.edges[edgeIn];
            if (previous.kind != EdgeKind::Teleport && alongEdge(m_route, previous, m_move.to) < previous.length &&
                !isPastEnd(m_route, previous, m_move.to)) {
                const RouteCursor back = steppedBack(m_route, cursor, edgeIn);
                if (!goBackwards(back)) {
                    reached.add(back);
                }
                moved = true;
            }
        }
        return moved;
    }

    const Route& m_route;
    const Move& m_move;
    int m_gatesLeft = maxGatesPerStep;
};

/// Keeps the cursors that the racer may still be on, nearest first.
void keepNearest(const Route& route, const Vec3& position, std::span<RouteCursor> cursors, Progress& progress) {
    const auto distance = [&](const RouteCursor& cursor) { return route.distanceToEdge(cursor.edge, position); };
    progress.cursorCount = 0;
    while (!cursors.empty() && progress.cursorCount < std::ssize(progress.cursors)) {
        std::swap(cursors.front(), *std::ranges::min_element(cursors, {}, distance));
        if (progress.cursorCount > 0 && distance(cursors.front()) > distance(progress.current()) + armGiveUpDistance) {
            return;
        }
        progress.cursors[progress.cursorCount++] = cursors.front();
        cursors = cursors.subspan(1);
    }
}

bool teleportsBetween(const Route& route, std::int32_t index, const Vec3& start, const Vec3& end) {
    const auto isAt = [&](std::int32_t waypoint, const Vec3& position) {
        return glm::distance(route.waypoints[waypoint].position, position) <=
               route.waypoints[waypoint].gateReach + levelHeight;
    };
    const RouteEdge& edge = route.edges[index];
    return edge.kind == EdgeKind::Teleport && isAt(edge.from, start) && isAt(edge.to, end);
}

std::optional<RouteCursor> afterTeleport(const Route& route, RouteCursor cursor, const Vec3& from, const Vec3& to) {
    const RouteEdge& edge = route.edges[cursor.edge];
    for (const std::int32_t edgeIn : route.waypoints[edge.from].edgesIn) {
        const auto& earlier = route.waypoints[route.edges[edgeIn].from].edgesIn;
        if (teleportsBetween(route, edgeIn, to, from) && !earlier.empty()) {
            return steppedBack(route, steppedBack(route, cursor, edgeIn), earlier.front());
        }
    }
    // The teleporter may stand a little short of its gate.
    for (const std::int32_t edgeOut : route.waypoints[edge.to].edgesOut) {
        if (teleportsBetween(route, edgeOut, from, to)) {
            cursor = steppedOn(route, cursor, edgeOut);
            break;
        }
    }
    if (!teleportsBetween(route, cursor.edge, from, to)) {
        return std::nullopt;
    }
    const auto& onward = route.waypoints[route.edges[cursor.edge].to].edgesOut;
    return steppedOn(route, cursor, onward.empty() ? cursor.edge : onward.front());
}

} // namespace

Progress progressAt(const Route& route, const RouteCursor& cursor, const Vec3& position) {
    Progress progress;
    const RouteEdge& edge = route.edges[cursor.edge];
    progress.cursors[0] = cursor;
    progress.along = alongEdge(route, edge, position);
    for (const std::int32_t sibling : route.waypoints[edge.from].edgesOut) {
        if (sibling != cursor.edge && progress.cursorCount < std::ssize(progress.cursors)) {
            progress.cursors[progress.cursorCount++] = {sibling, cursor.lap, cursor.passed};
        }
    }
    return progress;
}

Progress startingProgress(const Route& route, const Vec3& position) {
    const std::int32_t edge = route.nearestEdge(position);
    const bool beforeLine = route.closed && route.edges[edge].from != 0;
    return progressAt(route, {edge, beforeLine ? -1 : 0, beforeLine ? -1 : 0}, position);
}

RouteCursor steppedBack(const Route& route, const RouteCursor& cursor, std::int32_t edgeIn) {
    return {edgeIn, cursor.lap - (route.edges[edgeIn].endsLap ? 1 : 0), cursor.passed - 1};
}

void trackProgress(const Route& route, const Move& move, Progress& progress) {
    // Nearly always there is one cursor, and the racer is still between its two gates.
    const RouteEdge& edge = route.edges[progress.current().edge];
    progress.along = alongEdge(route, edge, move.to);
    if (progress.cursorCount == 1 && progress.along >= 0 && !isPastEnd(route, edge, move.to)) {
        return;
    }
    Follower follower(route, move);
    for (std::int32_t index = 0; index < progress.cursorCount; ++index) {
        follower.follow(progress.cursors[index]);
    }
    keepNearest(route, move.to, follower.reached.all(), progress);
    progress.along = alongEdge(route, route.edges[progress.current().edge], move.to);
}

void followTeleport(const Route& route, const Vec3& from, const Vec3& to, Progress& progress) {
    for (std::int32_t index = 0; index < progress.cursorCount; ++index) {
        if (const std::optional<RouteCursor> after = afterTeleport(route, progress.cursors[index], from, to)) {
            progress = progressAt(route, *after, to);
            return;
        }
    }
}

double remainingInLap(const Route& route, const Progress& progress) {
    const RouteEdge& edge = route.edges[progress.current().edge];
    return route.remainingAfter(edge) + edge.length - std::min(progress.along, edge.length);
}

bool isOffRoute(const Route& route, const Progress& progress, const Vec3& position) {
    const RouteEdge& edge = route.edges[progress.current().edge];
    const double reach = route.waypoints[edge.to].gateReach;
    if (edge.kind == EdgeKind::Teleport) {
        return route.distanceToEdge(progress.current().edge, position) > reach;
    }
    // Between sparse waypoints the road may stray well away from the straight line.
    const double allowance = progress.along > edge.length ? reach : reach + std::max(reach, edge.length / 3);
    return flatDistanceToSegment(route.waypoints[edge.from].position, route.waypoints[edge.to].position, position) >
           allowance;
}

} // namespace chicane
