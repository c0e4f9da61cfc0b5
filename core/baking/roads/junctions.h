#pragma once

#include "core/baking/roads/road_source.h"

namespace chicane {

class RoadGraph;

/// A way from one road onto another, where an arc road ends on the lanes of the other.
struct Turning {
    RoadEdge from;
    RoadSpot mouth; ///< On that edge, where cars begin to turn.
    RoadEdge onto;
    RoadSpot arrival;
};

/// Every turning that a car can take without doubling back. It asks the graph only about its tiles and arc roads.
std::vector<Turning> turningsOf(const BakedArcs& arcs, const RoadGraph& roads);

} // namespace chicane
