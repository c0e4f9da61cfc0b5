#pragma once

#include "core/baking/bake.h"

namespace chicane {

/// Those whose tiles, ramps or markers differ between two tracks of one size.
std::set<int> changedChunks(const Track& track, const Track& before);

/// Whether they would take no more than a few hundredths of a second.
bool areQuickToBake(const Track& track, const std::set<int>& chunks);

/// Bakes them from the track, and brings their neighbours' indexes up to date. Returns false if it was cancelled.
bool bakeChunks(Baked& baked, const std::set<int>& chunks, Task& task);

} // namespace chicane
