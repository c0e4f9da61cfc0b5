#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

namespace chicane {

/// Gathers parks and buildings round the road. It fills only empty cells, and keeps clear of waypoints' links, ramps
/// and beams.
Result<Track> decorate(Track track, const Assets& assets, Random& random);

} // namespace chicane
