#pragma once

#include "core/analysis/check.h"
#include "formats/packs/virtualboy/stage/stage.h"

namespace chicane::vb {

/// Windows that are over the budget, detail that a driver would miss, and gaps that the ROM has to bridge.
Problems checkStage(const Baked& baked, const Stage& stage);

/// A warning for each stunt, which becomes plain road.
Problems lostStunts(const Baked& baked);

/// "Segments 3, 4, 5", counting from 1.
std::string nameOf(const Window& window);

} // namespace chicane::vb
