#pragma once

#include "core/baking/route/station.h"

namespace chicane {

/// Slides the stations that lie on arc roads across their corridors, to where the line's summed squared curvature is
/// least, except that it does not go the long way round a bend that the car can take flat out. The main way comes
/// first, and each other arm is then fitted to it.
void minimiseCurvature(std::vector<Station>& stations, const CarSpec& car);

} // namespace chicane
