#pragma once

#include "core/baking/arcs/piece_setting.h"

namespace chicane {

/// The meshes and solids of one piece of arc road.
BakedPiece sweepRoad(PieceSetting ownSetting, const Baked& baked);

} // namespace chicane
