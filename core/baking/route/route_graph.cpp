#include "core/baking/route/route_graph.h"

#include "core/baking/route/stunt_spot.h"
#include "core/level/level_queries.h"

#include <unordered_map>

namespace chicane {
namespace {

int nearestNode(const RouteGraph& graph, const Vec3& point) {
    const auto distance = [&](const RouteGraph::Node& node) { return lengthSquared(node.position - point); };
    return static_cast<int>(std::ranges::min_element(graph.nodes, {}, distance) - graph.nodes.begin());
}

/// With nothing else to go by: the head of a chain, or the node of a loop that is nearest the map's corner.
int likeliestStart(const RouteGraph& graph) {
    std::vector<bool> isLedTo(graph.nodes.size());
    for (const RouteGraph::Node& node : graph.nodes) {
        for (const int next : node.next) {
            isLedTo[next] = true;
        }
    }
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
        if (!isLedTo[index] && !graph.nodes[index].next.empty()) {
            return index;
        }
    }
    return nearestNode(graph, Vec3{0});
}

bool isTeleport(const Level& level, const Vec3& from, const Vec3& to) {
    // How far from a gate its waypoint may stand.
    constexpr double reach = 20;
    bool found = false;
    forEachNear(level, &ChunkIndex::volumes, Box{from, from}.grown(reach), [&](const Volume& gate) {
        const auto isAt = [&](const Placement& end, const Vec3& point) {
            const Vec3 local = glm::abs(end.toLocal(point));
            return local.x <= gate.localBox.max.x && local.y < levelHeight / 2 && local.z <= reach;
        };
        found = found || (gate.effect == Effect::Teleport && isAt(gate.placement, from) &&
                          isAt(gate.placement.toWorld(gate.exit), to));
    });
    return found;
}

/// A car may run wide into the mouth of one arm of an arc road's fork, and then take the other.
void widenAfterForks(const RouteGraph& graph, Route& route) {
    constexpr double mouthRunOff = 25;
    constexpr int gatesInMouth = 6;
    for (const RouteGraph::Node& fork : graph.nodes) {
        for (std::size_t arm = 0; fork.next.size() > 1 && arm < fork.next.size(); ++arm) {
            for (int at = fork.next[arm], count = 0;
                 count < gatesInMouth && graph.nodes[at].course != Vec3{0} && !graph.nodes[at].next.empty(); ++count) {
                route.waypoints[at].runOff = std::max(route.waypoints[at].runOff, mouthRunOff);
                at = graph.nodes[at].next.front();
            }
        }
    }
}

} // namespace

RouteGraph graphOfWaypoints(const Track& track, const std::optional<Placement>& grid) {
    RouteGraph graph;
    std::unordered_map<std::string_view, int> indexOf;
    for (const Waypoint& waypoint : track.waypoints) {
        indexOf.try_emplace(waypoint.id, static_cast<int>(graph.nodes.size()));
        graph.nodes.push_back({waypoint.position, waypoint.width, {}, waypoint.id});
    }
    auto node = graph.nodes.begin();
    for (const Waypoint& waypoint : track.waypoints) {
        for (const std::string& link : waypoint.next) {
            const auto target = indexOf.find(link);
            if (target != indexOf.end() && link != waypoint.id && std::ranges::count(node->next, target->second) == 0) {
                node->next.push_back(target->second);
            }
        }
        ++node;
    }
    if (const auto named = indexOf.find(track.race.start); named != indexOf.end()) {
        graph.start = named->second;
    } else {
        graph.start = grid ? nearestNode(graph, grid->position) : likeliestStart(graph);
    }
    return graph;
}

RouteGraph inRouteOrder(const RouteGraph& graph) {
    RouteGraph ordered;
    if (graph.nodes.empty()) {
        return ordered;
    }
    std::vector<int> newIndex(graph.nodes.size(), noIndex);
    std::vector<int> pending{graph.start};
    while (!pending.empty()) {
        const int index = pending.back();
        pending.pop_back();
        if (newIndex[index] == noIndex) {
            const RouteGraph::Node& node = graph.nodes[index];
            newIndex[index] = static_cast<int>(ordered.nodes.size());
            ordered.nodes.push_back(node);
            pending.insert(pending.end(), node.next.rbegin(), node.next.rend());
        }
    }
    for (RouteGraph::Node& node : ordered.nodes) {
        for (int& next : node.next) {
            next = newIndex[next];
        }
    }
    return ordered;
}

Route routeOf(const RouteGraph& graph, const Baked& baked) {
    Route route;
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
        const RouteGraph::Node& node = graph.nodes[index];
        route.waypoints.push_back({node.position, node.width, node.runOff});
        if (const std::optional<StuntSpot> spot = stuntAt(baked.arcs, node.position, rideHeight)) {
            route.waypoints.back().upward = spot->upward();
            route.waypoints.back().girth = spot->girth();
        }
        for (const int next : node.next) {
            const bool teleports = isTeleport(baked.level, node.position, graph.nodes[next].position);
            route.edges.push_back({index, next, teleports ? EdgeKind::Teleport : EdgeKind::Road});
        }
    }
    widenAfterForks(graph, route);
    linkRoute(route);
    return route;
}

} // namespace chicane
