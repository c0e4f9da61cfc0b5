#pragma once

#include "formats/tiled/tiled_notes.h"

#include "formats/tiled/tile_matches.h"
#include "formats/tiled/tiled_sheets.h"
#include <QDir>

namespace chicane::tiled {

/// A layer that is no group, with what the groups above it add.
struct Layer {
    const JsonNode& node;
    std::string type;
    std::string title;
    Vec3 offset{0};
    std::optional<int> namedLevel; ///< From its own name, or else its nearest group's.
};

/// Groups are visited too, before what they hold.
void forEachLayer(const JsonNode& map, const std::function<void(const Layer&)>& visit);

/// Lists the properties that were not taken.
void noteRest(const ReadProperties& properties, const std::string& owner, bool takesCustom,
              std::vector<std::string>& leftOut);

/// Reads a map's tile layers. An infinite map grows to hold all its tiles.
class TileLayerReader {
public:
    /// `matches` is null for a map that Chicane wrote, where the tiles of other sheets are left out.
    TileLayerReader(const JsonNode& map, const QDir& folder, const TileMatches* matches,
                    std::vector<std::string>& leftOut);

    void read(const Layer& layer, const Json& statedLevel);
    const TileMap& tiles() const { return m_tiles; }
    /// How far the map has grown to the west and the north.
    const Cell& growth() const { return m_growth; }
    /// All that the map uses, matched or not.
    std::vector<ForeignTile> foreignTiles();

private:
    void readSheets(const JsonNode& map, const QDir& folder);
    /// Null for a number before the first sheet.
    std::pair<const std::uint32_t, Result<Sheet>>* sheetOf(std::uint32_t number);
    std::optional<Tile> tileOf(const JsonNode& layer, std::uint32_t number);
    /// Returns why a tile was lost, if one was.
    std::string_view place(const JsonNode& layer, const Cell& cell, std::uint32_t number);

    std::vector<std::string>& m_leftOut;
    TileMap m_tiles;
    Cell m_growth;
    const TileMatches* m_matches;
    std::map<std::uint32_t, Result<Sheet>> m_sheets; ///< By each one's first number.
    std::map<std::uint32_t, TileRef> m_refs;         ///< By a cell's number without its flips.
    std::map<std::uint32_t, int> m_foreignCounts;    ///< The same.
    std::map<std::uint32_t, Tile> m_known;           ///< And with them.
};

} // namespace chicane::tiled
