#include "core/baking/road_map.h"

namespace chicane {
namespace {

bool passes(const RoadMap& roads, const RoadLeg& leg, const RoadStop& stop) {
    const RoadSpot nearest = roads.nearest(leg, stop.position);
    return flatDistance(nearest.position, stop.position) <= nearest.width / 2 + 2 &&
           (stop.direction == Vec3{0} || glm::dot(nearest.direction, stop.direction) > 0.3);
}

} // namespace

std::vector<RoadLeg> roadBetween(const RoadMap& roads, const RoadStop& from, const RoadStop& to) {
    struct Reached {
        RoadLeg leg;
        int parent;
    };
    std::vector<Reached> reached;
    // A stop on a piece's edge is in the one that it leads into, or that leads to it.
    const RoadPiece first = roads.pieceAt(from.position, from.direction * 0.5);
    for (const Side heading : allSides) {
        for (const RoadLeg& leg : roads.legsOf({first, heading}, from.position - from.direction * 0.5)) {
            if (passes(roads, leg, from)) {
                reached.push_back({leg, noIndex});
            }
        }
    }
    std::ranges::stable_partition(reached, [](const Reached& start) { return !start.leg.turns(); });
    const RoadPiece goal = roads.pieceAt(to.position, to.direction * -0.5);
    std::set<RoadStep> entered;
    for (int index = 0; index < std::ssize(reached); ++index) {
        const auto [leg, parent] = reached[index];
        const bool isAhead =
            parent != noIndex || glm::dot(to.position - from.position, roads.nearest(leg, from.position).direction) > 0;
        if (leg.step.piece == goal && isAhead && passes(roads, leg, to)) {
            std::vector<RoadLeg> way;
            for (int at = index; at != noIndex; at = reached[at].parent) {
                way.push_back(reached[at].leg);
            }
            std::ranges::reverse(way);
            return way;
        }
        if (leg.next && entered.insert(*leg.next).second) {
            for (const RoadLeg& onward : roads.legsOf(*leg.next)) {
                reached.push_back({onward, index});
            }
        }
    }
    return {};
}

} // namespace chicane
