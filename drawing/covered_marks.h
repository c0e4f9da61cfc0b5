#pragma once

#include "core/level/level.h"
#include "drawing/overlay.h"

namespace chicane {

/// Makes the lines that lie on a road faint where a deck or a roof is between them and the eye, and takes their arrows
/// away there. With no eye, they are seen from straight above.
void fadeCoveredMarks(Overlay& overlay, const Level& level, const std::optional<Vec3>& eye);

} // namespace chicane
