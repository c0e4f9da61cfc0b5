#pragma once

#include "core/model/baked.h"
#include "core/model/basics/task.h"

#include <set>

namespace chicane {

/// Never fails: what cannot be baked is left out, and the checks say so. Given an earlier result, it redoes only the
/// chunks and beams that differ from it; the outcome is the same.
Baked bake(Track track, std::shared_ptr<const Assets> assets, const Baked* previous = nullptr);

/// The same, except that it puts off what would hold up a window: many chunks, and a long route's racing line. The
/// result can be drawn and edited, but unless it is whole it must not be raced, checked or exported.
Baked bakeQuickly(Track track, std::shared_ptr<const Assets> assets, const Baked* previous = nullptr);

/// Does what was put off. It fails only by being cancelled.
Result<Baked> finishBake(Baked baked, Task& task);

} // namespace chicane
