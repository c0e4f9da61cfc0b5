#pragma once

#include "core/model/baked.h"

namespace chicane {

/// Bakes an edit. What stood on the ground, or just over it, does so again after an edit that has changed the ground or
/// moved it along. What is new and buried comes up. Whatever is on a road stays with that. It is baked quickly, from
/// `previous`.
Baked bakeEdit(const Baked& before, Track edited, std::shared_ptr<const Assets> assets, const Baked* previous);

/// One side's objects follow the other side's ground.
Track withGroundMerged(Track merged, const Track& ours, const Track& theirs,
                       const std::shared_ptr<const Assets>& assets);

} // namespace chicane
