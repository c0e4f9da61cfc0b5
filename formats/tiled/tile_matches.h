#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

#include <QImage>

/// What the tiles of a map that Chicane did not write stand for.
namespace chicane {

/// The name of a tile set in Tiled, and a tile's number in it.
using SheetTile = std::pair<std::string, std::uint32_t>;

struct ForeignTile {
    SheetTile id;
    std::string type; ///< Its class in Tiled.
    QImage picture;   ///< Null if its sheet's picture cannot be read.
    int count = 0;    ///< Of the cells that hold it.
};

struct TileMatch {
    std::optional<TileRef> tile; ///< Nothing for bare ground.
    int quarterTurns = 0;

    bool operator==(const TileMatch&) const = default;
};

struct TileMatches {
    std::map<std::string, std::string> tileSets = Track{}.tileSets; ///< As a track has them.
    std::string mainTileSet{builtInSetName};
    std::map<SheetTile, TileMatch> tiles;

    /// An empty one with these sets.
    Track track() const;
};

/// One file serves all the maps of a folder, so that each sheet is matched once.
QString matchesPathFor(const QString& mapPath);

/// Nothing if there is no such file.
Result<std::optional<TileMatches>> loadMatches(const QString& path);
Result<> saveMatches(const TileMatches& matches, const QString& path);

/// The tile that is named as its class is, or else the plain road of the shape that its picture shows.
TileMatch guessMatch(const ForeignTile& tile, const Assets& assets);

} // namespace chicane
