#pragma once

#include "core/model/baked.h"

namespace chicane {

/// It must be sound.
BakedPiece sweepWall(const Wall& wall, const Ground& ground);

} // namespace chicane
