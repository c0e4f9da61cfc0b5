#pragma once

#include "core/model/art/model.h"
#include "core/model/art/tile_set.h"

/// Edits of a tile set.
namespace chicane {

/// The words in a form that can stand in a track, and that no entry of that list has yet.
std::string freeArtName(const TileSetSpec& set, ArtKind kind, std::string_view words);

void removeArt(TileSetSpec& set, const ArtKey& key);

/// Two that face each other across the tile's gap, or else one in the middle of its road.
std::vector<CarriedRamp> rampsFor(const TileKind& kind);

/// A copy to paint on. It overrules only what would be found otherwise, so its road follows the brush.
TileSpec copyForPainting(TileSpec spec, const TileKind& kind);

/// Has the road brush lay this tile, and none of the others of its shape.
void makePlainTile(TileSetSpec& spec, const TileSet& set, const TileKind& kind);

/// Takes away what overrules the road that is found, and has it found at this point of the tile's frame.
void pointAtRoad(TileSpec& spec, const Vec3& point);

/// "road, 46 wide, open to the south and east, radius 34.0".
std::string describe(const TileKind& kind);

} // namespace chicane
