#pragma once

#include "core/level/level.h"
#include "formats/packs/virtualboy/stage/course.h"
#include "formats/packs/virtualboy/stage/figure.h"

namespace chicane::vb {

/// The parts of a stretch's outline that no other road covers, so forks and crossings are open. The end of a road is
/// closed, unless it is a teleporter.
Figures edgesOf(const Route& route, const Course& course, const Stretch& stretch);

/// The feet of whatever a car would hit on a stretch: walls, solid props and pillars. Each faces to its right.
Figures obstaclesOn(const Level& level, const Stretch& stretch);

} // namespace chicane::vb
