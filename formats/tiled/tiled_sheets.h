#pragma once

#include "formats/tiled/tiled_values.h"

#include <QDir>

namespace chicane::tiled {

/// The properties of each tile that has any, by its number in the set.
using SheetTiles = std::map<std::uint32_t, ReadProperties>;

/// One of a map's tile sets, which is in the map, or in a .tsj or .tsx file that it names from its folder.
Result<SheetTiles> readSheet(const JsonNode& set, const QDir& folder);

} // namespace chicane::tiled
