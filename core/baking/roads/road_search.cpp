#include "core/baking/roads/road_graph.h"

namespace chicane {
namespace {

bool passes(const RoadGraph& roads, const RoadEdge& leg, const RoadStop& stop) {
    const RoadSpot nearest = roads.nearest(leg, stop.position);
    return flatDistance(nearest.position, stop.position) <= nearest.width / 2 + 2 &&
           (stop.direction == Vec3{0} || glm::dot(nearest.direction, stop.direction) > 0.3);
}

} // namespace

std::vector<RoadEdge> roadBetween(const RoadGraph& roads, const RoadStop& from, const RoadStop& to) {
    struct Reached {
        RoadEdge leg;
        int parent;
    };
    std::vector<Reached> reached;
    // A stop on a piece's edge is in the one that it leads into, or that leads to it.
    const RoadPiece first = roads.pieceAt(from.position, from.direction * 0.5);
    for (Port port = 0; port < 4; ++port) {
        for (const RoadEdge& leg : roads.edgesFrom({first, port}, from.position - from.direction * 0.5)) {
            if (passes(roads, leg, from)) {
                reached.push_back({leg, noIndex});
            }
        }
    }
    std::ranges::stable_partition(reached, [](const Reached& start) { return !start.leg.turns(); });
    const RoadPiece goal = roads.pieceAt(to.position, to.direction * -0.5);
    std::set<RoadEntry> entered;
    for (int index = 0; index < std::ssize(reached); ++index) {
        const auto [leg, parent] = reached[index];
        const bool isAhead =
            parent != noIndex || glm::dot(to.position - from.position, roads.nearest(leg, from.position).direction) > 0;
        if (leg.entry.piece == goal && isAhead && passes(roads, leg, to)) {
            std::vector<RoadEdge> way;
            for (int at = index; at != noIndex; at = reached[at].parent) {
                way.push_back(reached[at].leg);
            }
            std::ranges::reverse(way);
            return way;
        }
        if (leg.next && entered.insert(*leg.next).second) {
            for (const RoadEdge& onward : roads.edgesFrom(*leg.next)) {
                reached.push_back({onward, index});
            }
        }
    }
    return {};
}

} // namespace chicane
