#pragma once

#include "core/model/result.h"
#include "core/model/tile_set.h"

#include <QString>

namespace chicane {

inline constexpr int tileSetFileVersion = 1;

/// Reads a .tileset file and its models, and bakes each tile once. `setName` is what the track calls the set.
Result<TileSet> loadTileSet(const QString& path, const std::string& setName);

} // namespace chicane
