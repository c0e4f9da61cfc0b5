#pragma once

#include "core/baking/bake.h"

namespace chicane {

/// The same race the other way round. The start turns, or changes ends with the finish; links point back, with the
/// same arm of each fork as the main way; and the ramps, beams, one-way force fields and teleporters that led
/// along the route turn too.
Result<Track> reverseRoute(const Baked& baked, Random& random);

} // namespace chicane
