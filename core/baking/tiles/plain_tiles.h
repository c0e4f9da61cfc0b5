#pragma once

#include "core/model/art/tile_set.h"

namespace chicane {

/// Road of one cell, or a wide corner. Other large pieces are placed by hand.
bool suitsBrush(const TileKind& kind);

/// Whether one road tile could be turned to take the other's place.
bool haveSameShape(const TileKind& first, const TileKind& second);

/// Of the road tiles of one shape that state no weight, the plainest keeps its weight of 1 and the others get none.
void settleBrushWeights(std::span<TileKind> kinds, std::span<const TileSpec> specs);

/// In lower case, as in "roadCorner_small2" or "road-corner-small".
std::vector<std::string> wordsOfName(std::string_view name);

} // namespace chicane
