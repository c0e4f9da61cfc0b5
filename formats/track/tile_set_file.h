#pragma once

#include "core/edits/art_edits.h"
#include "core/model/art/tile_set_spec.h"
#include "core/model/basics/result.h"

#include <QString>

namespace chicane {

inline constexpr int tileSetFileVersion = 2;

/// docs/tile-sets.md describes the text.
Result<TileSetSpec> readTileSet(std::string_view text);
std::string writeTileSet(TileSetSpec set);

/// It reads none of the models.
Result<TileSetSpec> loadTileSet(const QString& path);

/// Where a path of the set's file leads. Empty for an empty one.
QString pathFromSet(const QString& setPath, const std::string& relative);

} // namespace chicane
