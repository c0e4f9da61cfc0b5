#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

/// Which tile sets a track has, and which it is dressed in.
namespace chicane {

/// The name under which the track has the set. If it has not, the set is added under this name or one like it.
std::string addTileSet(Track& track, const std::string& name, const std::string& source);

/// Refused while a tile, a prop or a car of the track is from it.
Result<Track> removeTileSet(Track track, const std::string& name);

/// Makes it the main set, and gives each cell that set's tile of the same shape. Where it has none, the built-in
/// set's stands in. Props follow by name.
Result<Track> swapTileSet(Track track, const Assets& assets, const std::string& name);

} // namespace chicane
