#pragma once

#include "core/model/terrain.h"

namespace chicane {

/// Takes their strokes into our terrain, sample by sample. Where both sides changed the same heights, surfaces or
/// scenery, we keep ours for all the patches that the strokes there run through, so that no half of a hill is left as a
/// cliff. Returns the area of each such conflict. With a base that is not to be trusted, any difference is one.
std::vector<Box> mergePatches(const Terrain& base, Terrain& ours, const Terrain& theirs, bool trustsBase);

} // namespace chicane
