#pragma once

#include "core/model/baked.h"

namespace chicane {

/// The arc roads that are sound. Each piece that has not changed, and has no neighbour that has, is taken from the
/// bake's present arcs.
BakedArcs bakeArcRoads(const Baked& baked);

/// Adds the walls to the bake's arcs, on its ground, and orders them all by what they are and not by their ids.
void addWalls(Baked& baked, const BakedArcs& earlier);

std::vector<ArcRoadFacts> factsOf(const BakedArcs& arcs);

} // namespace chicane
