#pragma once

#include "core/baking/bake.h"
#include "core/edits/objects/selection_edits.h"

namespace chicane {

/// Adds a narrow road that leaves the arc road before the start and rejoins it after, and selects it.
Result<Edited> addPitLane(const Baked& baked, Random& random);

} // namespace chicane
