#pragma once

#include "core/analysis/check.h"

#include <fmt/format.h>

/// Each rule is one small file beside this one, and one line in check.cpp.
namespace chicane::rules {

void missingTiles(const Baked& baked, Problems& problems);
void start(const Baked& baked, Problems& problems);
void routeEnd(const Baked& baked, Problems& problems);
void openRoadEnds(const Baked& baked, Problems& problems);
void waypointLinks(const Baked& baked, Problems& problems);
void backwardRamps(const Baked& baked, Problems& problems);
void beamShapes(const Baked& baked, Problems& problems);
void duplicateIds(const Baked& baked, Problems& problems);
void offMap(const Baked& baked, Problems& problems);

/// Where a problem with the whole beam is shown.
inline Vec3 placeOf(const Beam& beam) {
    return beam.points.empty() ? Vec3{0} : beam.points.front().position;
}

} // namespace chicane::rules
