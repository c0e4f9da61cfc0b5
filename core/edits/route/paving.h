#pragma once

#include "core/baking/bake.h"
#include "core/geometry/random.h"

namespace chicane {

/// Lays arc roads, as wide as the gates, along the links of the route that cross only grass or air. Corners are
/// rounded inside their gates. The arms of a fork join the main way, and roads that cross make a crossing.
Result<Track> layRoadAlongRoute(const Baked& baked, Random& random);

} // namespace chicane
