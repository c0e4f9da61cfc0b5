#pragma once

#include "core/model/baked.h"

namespace chicane {

/// A wall whose points are all on terrain follows it between them. It must be sound.
std::vector<ArcStation> stationsOn(const Ground& ground, const Wall& wall);
BakedPiece sweepWall(Wall wall, const Ground& ground);

} // namespace chicane
