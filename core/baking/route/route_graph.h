#pragma once

#include "core/model/baked.h"
#include "core/model/track.h"

#include <optional>

namespace chicane {

/// A route as it is first found, from waypoints or from the road.
struct RouteGraph {
    struct Node {
        Vec3 position;
        double width = roadWidth;
        std::vector<int> next;
        std::string id; ///< Empty if it comes from the road.
        Vec3 course{0}; ///< Of the arc road that it lies in the middle of, if it does.
        double runOff = 0;
    };

    std::vector<Node> nodes;
    int start = 0;
};

/// Dangling links are left out. The start is `race.start`, or else the waypoint nearest the grid.
RouteGraph graphOfWaypoints(const Track& track, const std::optional<Placement>& grid);

/// The part that can be reached from the start, numbered in an order that depends on neither ids nor storage: the
/// main way first, then each other arm.
RouteGraph inRouteOrder(const RouteGraph& graph);

/// The graph must be in route order. The route has no racing line yet. A link from one gate of a
/// teleporter to the other is a Teleport edge.
Route routeOf(const RouteGraph& graph, const Baked& baked);

} // namespace chicane
