#pragma once

#include "core/edits/tiles/generator.h"

namespace chicane {

/// The settings must be in range.
Result<Track> generateCircuit(const GeneratorSettings& settings);

/// Whether parts that are far apart along the road have this much between their middles.
bool keepsClearOfItself(const ArcRoad& road, double clearance);

/// With no road yet, and a margin round the road's bounds.
Track trackAround(const Box& bounds, double margin);

} // namespace chicane
