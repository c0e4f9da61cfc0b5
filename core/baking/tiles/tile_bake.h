#pragma once

#include "core/model/art/model.h"
#include "core/model/art/tile_set.h"

namespace chicane {

/// Fits the model, finds its road, and gives the tile its mesh, LOD, solid and plan picture, with all that it
/// carries. Every placed copy shares them.
Result<TileKind> bakeArt(const std::string& setName, const TileSpec& spec, Model model);

} // namespace chicane
