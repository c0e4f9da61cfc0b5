#pragma once

#include "core/model/track.h"

namespace chicane {

/// What follows from an edit of arc roads. Points that were raised make a smooth hill. What stands on a road goes with
/// it, unless the edit moved that too; so do the ends of roads that join it. A road that is moved as a whole keeps its
/// own ends on the roads that they joined, while those are near.
Track withRoadsFollowed(const Track& before, Track after);

/// Only what stands on the roads follows them. No road is touched.
Track withRidersCarried(const Track& before, Track after);

} // namespace chicane
