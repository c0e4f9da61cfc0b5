#pragma once

#include "core/baking/bake.h"

namespace chicane {

/// The same race the other way round. The start turns, or changes ends with the finish; links point back, with the
/// same arm of each fork as the main way; and the ramps and beams that led along the route turn too.
Result<Track> reverseRoute(const Baked& baked, Random& random);

} // namespace chicane
