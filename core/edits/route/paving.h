#pragma once

#include "core/baking/bake.h"
#include "core/geometry/random.h"

namespace chicane {

/// Lays arc roads, as wide as the gates, along the links of the route that cross only grass or air. Corners are
/// rounded inside their gates. Arc roads have barriers, so the arms of a fork stop short of it.
Result<Track> layRoadAlongRoute(const Baked& baked, Random& random);

} // namespace chicane
