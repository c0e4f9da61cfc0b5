#pragma once

#include "core/model/art/model.h"
#include "core/model/art/tile_set.h"

/// Edits of a tile set.
namespace chicane {

/// What a model is to become.
struct ArtUse {
    ArtKind kind = ArtKind::Tile;
    Fit fit = Fit::None; ///< For a tile.

    bool operator==(const ArtUse&) const = default;
};

/// A tile if it is 68 wide, or square and low enough to be one at another scale. Otherwise a prop.
ArtUse likelyUseOf(const Model& model);

/// The words in a form that can stand in a track, and that no entry of that list has yet.
std::string freeArtName(const TileSetSpec& set, ArtKind kind, std::string_view words);

/// Adds an entry that works at once: a prop of a sensible size, a car that points along z, or a tile with a grid
/// under its gantry. `entry` gives its label and paths. It fails if the model cannot be baked for that use.
Result<ArtKey> addArt(TileSetSpec& set, ArtSpec entry, const Model& model, ArtUse use);

void removeArt(TileSetSpec& set, const ArtKey& key);

/// Two that face each other across the tile's gap, or else one in the middle of its road.
std::vector<CarriedRamp> rampsFor(const TileKind& kind);

/// A copy to paint on. It overrules only what would be found otherwise, so its road follows the brush.
TileSpec copyForPainting(TileSpec spec, const TileKind& kind);

/// "road, 46 wide, open to the south and east, radius 34.0".
std::string describe(const TileKind& kind);

} // namespace chicane
