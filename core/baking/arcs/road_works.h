#pragma once

#include "core/baking/arcs/piece_setting.h"

namespace chicane {

/// Decides where the pieces of one road are bridges and tunnels. Their settings must be otherwise whole.
void planEarthworks(std::span<PieceSetting> pieces, const Terrain& terrain);

} // namespace chicane
