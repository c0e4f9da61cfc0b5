#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

namespace chicane {

/// Gives all three versions one map, with the resizes of both sides, and returns why it is our map instead, if it is.
/// An error says why they cannot be lined up at all, and leaves them as they were.
Result<std::optional<std::string>> shareMap(Track& base, Track& ours, Track& theirs);

} // namespace chicane
