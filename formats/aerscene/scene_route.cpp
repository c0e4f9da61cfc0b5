#include "formats/aerscene/scene_route.h"

#include "formats/aerscene/aerscene.h"

#include <set>

namespace chicane {
namespace {

/// Each waypoint keeps its first links out and in, up to this many. The main way's come first.
RouteGraph withLinksUpTo(const Route& route, std::ptrdiff_t most) {
    RouteGraph graph;
    for (const RouteWaypoint& waypoint : route.waypoints) {
        RouteGraph::Node& node = graph.nodes.emplace_back(RouteGraph::Node{waypoint.position, waypoint.width});
        for (const std::int32_t edge : waypoint.edgesOut) {
            const std::vector<std::int32_t>& arrivals = route.waypoints[route.edges[edge].to].edgesIn;
            const bool isTooLate = std::ranges::find(arrivals, edge) - arrivals.begin() >= most;
            if (std::ssize(node.next) < most && (node.next.empty() || !isTooLate)) {
                node.next.push_back(route.edges[edge].to);
            }
        }
    }
    return inRouteOrder(graph);
}

/// Drops, one at a time, the plain waypoint that bends the route least.
class Thinner {
public:
    explicit Thinner(RouteGraph graph) : m_graph(std::move(graph)), m_previous(m_graph.nodes.size()) {
        for (int index = 0; index < std::ssize(m_graph.nodes); ++index) {
            for (const int next : m_graph.nodes[index].next) {
                m_previous[next].push_back(index);
            }
        }
        for (int index = 0; index < std::ssize(m_graph.nodes); ++index) {
            offer(index);
        }
    }

    RouteGraph thinTo(std::size_t most) {
        for (std::size_t left = m_graph.nodes.size(); left > most && !m_queue.empty();) {
            const auto [cost, index] = m_queue.extract(m_queue.begin()).value();
            // It was offered again if its neighbours have changed since.
            if (cost == costOf(index)) {
                drop(index);
                --left;
            }
        }
        return inRouteOrder(m_graph);
    }

private:
    double costOf(int index) const {
        const RouteGraph::Node& node = m_graph.nodes[index];
        if (index == 0 || node.next.size() != 1 || m_previous[index].size() != 1) {
            return infinity;
        }
        const RouteGraph::Node& before = m_graph.nodes[m_previous[index].front()];
        if (std::ranges::count(before.next, node.next.front()) > 0) {
            return infinity;
        }
        const Vec3& after = m_graph.nodes[node.next.front()].position;
        const double miss = glm::distance(nearestOnSegment(before.position, after, node.position), node.position);
        // The constant spreads the losses evenly along a straight.
        return (miss + 0.01) * glm::distance(before.position, after);
    }

    void offer(int index) {
        if (const double cost = costOf(index); cost < infinity) {
            m_queue.emplace(cost, index);
        }
    }

    void drop(int index) {
        const int before = m_previous[index].front();
        const int after = std::exchange(m_graph.nodes[index].next, {}).front();
        std::ranges::replace(m_graph.nodes[before].next, index, after);
        std::ranges::replace(m_previous[after], index, before);
        offer(before);
        offer(after);
    }

    RouteGraph m_graph;
    std::vector<std::vector<int>> m_previous;
    std::set<std::pair<double, int>> m_queue;
};

} // namespace

SceneRoute sceneRouteOf(const Route& route) {
    SceneRoute scene{Thinner(withLinksUpTo(route, 2)).thinTo(mostSceneWaypoints)};
    if (scene.graph.nodes.size() > mostSceneWaypoints) {
        scene.graph = Thinner(withLinksUpTo(route, 1)).thinTo(mostSceneWaypoints);
    }
    std::ptrdiff_t arms = std::ssize(route.edges) - std::ssize(route.waypoints) + std::ssize(scene.graph.nodes);
    for (const RouteGraph::Node& node : scene.graph.nodes) {
        arms -= std::ssize(node.next);
    }
    if (arms > 0) {
        scene.leftOut.push_back(fmt::format("side arms of the route, {} in all", arms));
    }
    if (scene.graph.nodes.size() < route.waypoints.size()) {
        scene.leftOut.push_back(fmt::format("{} of the {} waypoints, since a scene holds {}",
                                            route.waypoints.size() - scene.graph.nodes.size(), route.waypoints.size(),
                                            mostSceneWaypoints));
    }
    return scene;
}

} // namespace chicane
