#pragma once

#include "core/baking/route/station.h"

namespace chicane {

/// Slides the stations that lie on arc roads across their corridors, to where the line's summed squared curvature is
/// least. The main way comes first, and each other arm is then fitted to it.
void minimiseCurvature(std::vector<Station>& stations);

} // namespace chicane
