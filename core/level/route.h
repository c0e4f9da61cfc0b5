#pragma once

#include "core/geometry/placement.h"
#include "core/geometry/vec.h"

#include <cstdint>
#include <vector>

namespace chicane {

/// Stands for "no waypoint", "no edge" or "no line point".
inline constexpr std::int32_t noIndex = -1;

/// A Teleport edge has no length. Only passing through the teleporter between its gates crosses it.
enum class EdgeKind : std::uint8_t { Road, Jump, Beam, Teleport, Count };

struct RouteEdge {
    std::int32_t from = 0;
    std::int32_t to = 0;
    EdgeKind kind = EdgeKind::Road;
    std::int32_t firstLinePoint = 0; ///< The racing line's next point after that of `from`.
    bool isShunned = false;          ///< An arm of a fork that is blocked further on, so drivers take another.

    // Derived by linkRoute.
    double length = 0;
    Vec3 direction{0, 0, 1};
    bool endsLap = false; ///< It leads to the finish, or to where a pit lane passes the start line.
};

/// A gate that racers must pass.
struct RouteWaypoint {
    Vec3 position{0};
    double width = 0;
    double runOff = 0; ///< It counts this much further out than usual, where there is room to run wide.
    Vec3 upward = up;  ///< On a stunt, the way that the road's face looks.
    double girth = 0;  ///< How far a pipe reaches over it. Negative for one that is driven outside.

    // Derived by linkRoute.
    std::vector<std::int32_t> edgesOut; ///< The first is the main way.
    std::vector<std::int32_t> edgesIn;
    Vec3 gateNormal{0, 0, 1}; ///< Bisects the turn, so an inside line crosses the gate too.
    double gateReach = 0;     ///< How far from its middle the gate counts.
    double remaining = 0;     ///< By the shortest way to the end of the lap; infinite if there is none.
};

/// Drivers take a ramp at no more than this, in u/s, unless its gap needs more. The line marks how far that flies.
inline constexpr double plannedJumpSpeed = 90;

/// From a ramp's lip to where the road goes on.
inline constexpr double longestJump = 240;

/// A point of the line that computer drivers follow. Point n belongs to waypoint n; those along edges come after.
struct LinePoint {
    Vec3 position{0};
    Vec3 right{-1, 0, 0};
    double roomLeft = 0; ///< How far a car's middle may stray from the line.
    double roomRight = 0;
    std::int32_t next = noIndex; ///< By the main way.
    double leastSpeed = 0;       ///< u/s, on the run-up to a gap and through a stunt.
    bool carried = false;        ///< In a beam, which does the turning.
    bool airborne = false;       ///< After a ramp, where a car cannot brake.

    Vec3 groundNormal = up;
    double grip = 1;        ///< Of the surface there, as a share of the road's.
    bool isOnStunt = false; ///< Then `right` and `groundNormal` are the road's own, in any attitude.
    bool isMagnetic = false;
    double mostSpeed = 0; ///< u/s, at the lip of a gap that has a landing. Elsewhere it is 0.

    Vec3 upward() const { return isOnStunt ? groundNormal : up; }

    /// Where it lies, facing the way that the line runs.
    Placement placement() const { return {position, glm::cross(upward(), right), upward()}; }
};

/// A directed graph that begins at waypoint 0. The main way's waypoints come first, in order.
struct Route {
    std::vector<RouteWaypoint> waypoints;
    std::vector<RouteEdge> edges;
    std::vector<LinePoint> line;

    // Derived by linkRoute.
    bool closed = false;
    std::int32_t finish = noIndex; ///< Where the main way ends: waypoint 0 if it is closed.
    double length = 0;             ///< Of the main way.

    bool empty() const { return edges.empty(); }
    int forkCount() const;

    using Arms = std::vector<std::vector<std::int32_t>>;
    /// Every edge once: those of the main way, then of each side arm, from a waypoint of an earlier one until it
    /// rejoins.
    Arms arms() const;

    /// The shortest distance from the end of an edge to the end of the lap.
    double remainingAfter(const RouteEdge& edge) const { return edge.endsLap ? 0 : waypoints[edge.to].remaining; }
    /// Square to the road at a waypoint, which may slope or be banked.
    Vec3 upAt(std::int32_t waypoint) const { return line.empty() ? up : line[waypoint].groundNormal; }

    /// The edge that passes nearest to the point. The route must not be empty.
    std::int32_t nearestEdge(const Vec3& point) const;
    double distanceToEdge(std::int32_t edge, const Vec3& point) const;
};

/// Fills in everything that follows from the waypoints' positions and widths and the edges' ends.
void linkRoute(Route& route);

} // namespace chicane
