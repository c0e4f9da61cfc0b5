#pragma once

#include "core/level/level.h"
#include "formats/packs/virtualboy/stage/course.h"
#include "formats/packs/virtualboy/stage/figure.h"

#include <string_view>

namespace chicane::vb {

/// For each station, all that could be streamed with it. What is far from the route is left out.
std::vector<Figures> sceneryOf(const Level& level, const Course& course);

} // namespace chicane::vb
