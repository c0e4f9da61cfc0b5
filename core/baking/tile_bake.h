#pragma once

#include "core/model/model.h"
#include "core/model/tile_set.h"

namespace chicane {

/// Fits the model, finds its road, and gives the tile its mesh, stand-in, solid and plan picture, with all that it
/// carries. Every placed copy shares them.
Result<TileKind> bakeArt(const std::string& setName, const TileSpec& spec, Model model);

} // namespace chicane
