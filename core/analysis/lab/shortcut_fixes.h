#pragma once

#include "core/analysis/check.h"
#include "core/analysis/lab/honest_lap.h"

namespace chicane::lab {

/// At the far end of the road that a shortcut leaves out.
QuickFix gateAgainst(const Baked& baked, std::span<const HonestLap::Moment> skipped);

/// Across the path where it is on the grass, and on either side as far as the road or a little past what is skipped.
/// Links that it would block are derived again. It is empty if the path never runs on grass.
QuickFix wallAgainst(const Level& level, const Path& path, std::span<const HonestLap::Moment> skipped);

} // namespace chicane::lab
