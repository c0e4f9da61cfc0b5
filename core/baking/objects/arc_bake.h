#pragma once

#include "core/model/baked.h"

#include <variant>

namespace chicane {

/// Those that are sound, ordered by what they are and not by their ids. What has not changed is taken from `earlier`.
BakedArcs bakeArcs(const Track& track, const Ground& ground, const BakedArcs& earlier);

} // namespace chicane
