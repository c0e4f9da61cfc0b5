#pragma once

#include "core/baking/route/route_graph.h"

namespace chicane {

/// A route within what a scene can say: 256 waypoints, with two links out of each and two in.
struct SceneRoute {
    RouteGraph graph;
    std::vector<std::string> leftOut;
};

SceneRoute sceneRouteOf(const Route& route);

} // namespace chicane
