#pragma once

#include "core/model/tile_map.h"
#include "formats/json/json_reader.h"
#include "formats/json/tall_document.h"

/// A track file's tiles: one line for each stretch of a row, `[x, level, z, "set", "curve@90 straight*6"]`. A stretch
/// never crosses a multiple of 16 cells, so lines stay short and painting a cell changes one of them.
namespace chicane {

/// As the key `tiles` of this document.
void writeTileRows(TallDocument& owner, const TileMap& tiles);
/// From the key `tiles` of this object, if it has one.
void readTileRows(const JsonNode& owner, TileMap& tiles);

/// "1,0/2x2" is the part in the second column and first row of a piece of 2 x 2 cells.
std::string textOfPart(const PiecePart& part);
std::optional<PiecePart> partNamed(std::string_view text);

/// Whether a tile's name can stand in a row.
bool isTileName(std::string_view name);

} // namespace chicane
