#pragma once

#include "core/model/baked.h"

namespace chicane {

/// The walls and arc roads that are sound, ordered by what they are and not by their ids. Each piece that has not
/// changed, and has no neighbour that has, is taken from the bake's present arcs.
BakedArcs bakeArcs(const Baked& baked);

std::vector<ArcRoadFacts> factsOf(const BakedArcs& arcs);

} // namespace chicane
