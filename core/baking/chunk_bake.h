#pragma once

#include "core/model/baked.h"
#include "core/model/basics/task.h"

namespace chicane {

/// Those whose tiles or objects, other than chains, differ between two tracks of one size.
std::set<int> changedChunks(const Track& track, const Track& before);
/// Those under the pieces of walls and arc roads that are in one list only.
std::set<int> changedChunks(const MapSize& size, const BakedArcs& arcs, const BakedArcs& before);

/// Those that a change of a type may change.
std::set<int> chunksWithTypedObjects(const Baked& baked);

/// Whether they would take no more than a few hundredths of a second.
bool areQuickToBake(const Track& track, const std::set<int>& chunks);

/// Bakes them from the track, and brings their neighbours' indexes up to date. Returns false if it was cancelled.
bool bakeChunks(Baked& baked, const std::set<int>& chunks, Task& task);

} // namespace chicane
