#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"
#include "formats/track/imported_track.h"

#include "formats/tiled/tile_matches.h"
#include <QStringList>

/// Maps of the Tiled editor, as XML or JSON. docs/tiled.md says what stands for what.
namespace chicane {

inline constexpr int tiledMapVersion = 1;

bool isTiledPath(const QString& path);

struct TiledExport {
    QStringList written;              ///< The map, its tile sheet, and its classes if it has any.
    std::vector<std::string> leftOut; ///< What could not be carried over.
};

Result<TiledExport> saveTiledMap(const Track& track, const Assets& assets, const QString& path);
struct TiledImport : ImportedTrack {
    /// Those that a map which Chicane did not write uses. Any that has no match is left as bare ground.
    std::vector<ForeignTile> foreignTiles;
};

Result<TiledImport> loadTiledMap(const QString& path, const TileMatches& matches = {});

} // namespace chicane
