#pragma once

#include "core/model/art/tile_set.h"

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace chicane {

/// What a cell holds.
struct Tile {
    std::uint16_t kind = 0; ///< Counts from 1 in its map's table of names; 0 is no tile.
    std::uint8_t quarterTurns = 0;
    bool mirrored = false; ///< Across its own x, before it is turned.

    explicit operator bool() const { return kind != 0; }
    Placement placementIn(const Cell& cell) const {
        return {cell.centre(), sideVector(turned(Side::South, quarterTurns))};
    }
    /// From a point of its own frame to the cell that this lies over.
    Cell cellAt(const Cell& own, const Vec3& point) const {
        const Cell cell = Cell::under(placementIn(own).toWorld({mirrored ? -point.x : point.x, 0, point.z}));
        return {cell.x, cell.z, own.level};
    }
    bool operator==(const Tile&) const = default;
};

/// The tiles of a track. Copies share all that they have not changed, so a copy is cheap at any size.
class TileMap {
public:
    static constexpr std::size_t maxKinds = 4096;

    TileMap() : TileMap(MapSize{}) {}
    explicit TileMap(MapSize size);

    /// A map with no tiles that numbers their kinds as this one does.
    TileMap emptied(MapSize size) const;

    const MapSize& size() const { return m_size; }
    int count() const { return m_count; }
    /// The names that `Tile::kind` counts through. Some may be out of use.
    const std::vector<TileRef>& kinds() const { return *m_kinds; }
    const TileRef& refOf(Tile tile) const { return (*m_kinds)[tile.kind - 1]; }
    /// Adds the name to the table if it is new, with the other parts of its piece in order.
    Tile tileFor(const TileRef& ref, int quarterTurns, bool mirrored = false);
    /// This map's tile for one of another map, which may number its kinds differently.
    Tile adopt(const TileMap& other, Tile tile);
    /// How many cells hold a kind, which counts from 1.
    int countOfKind(std::size_t kind) const { return kind < m_counts.size() ? m_counts[kind] : 0; }
    bool cellEquals(const Cell& cell, const TileMap& other) const;

    /// No tile outside the map.
    Tile at(const Cell& cell) const;
    /// The cell must be on the map. Pieces stay whole: one part brings the others, and takes away all of any piece
    /// that they cover. One that would reach off the map leaves the cell empty.
    void set(const Cell& cell, Tile tile);

    bool hasLargePieces() const;
    /// The cells of the piece that is there, first part first. Just that cell if it holds no large piece.
    std::vector<Cell> cellsOfPieceAt(const Cell& cell) const;
    /// A cell whose piece lacks a part, which only `setStretch` can leave.
    std::optional<Cell> brokenPiece() const;
    /// From a cell on the map along x to the end of its chunk. Empty if the chunk has no tiles on that level.
    std::span<const Tile> stretchFrom(const Cell& cell) const;
    /// Sets cells along x, which must all be on the map, far more quickly than one at a time.
    void setStretch(Cell first, std::span<const Tile> tiles);

    /// How many levels of the chunk may hold tiles.
    int levelsIn(int chunk) const;

    template <typename Visit>
    void forEachInChunk(int chunk, Visit&& visit) const {
        const Stack* stack = stackOf(chunk);
        for (int level = 0; stack != nullptr && level < std::ssize(*stack); ++level) {
            for (int slot = 0; slot < cellsPerChunk; ++slot) {
                if (const Tile tile = (*stack)[level][slot]) {
                    visit(m_size.cellOf(chunk, slot, level), tile);
                }
            }
        }
    }

    template <typename Visit>
    void forEach(Visit&& visit) const {
        for (int chunk = 0; chunk < m_size.chunkCount(); ++chunk) {
            forEachInChunk(chunk, visit);
        }
    }

    /// The chunks whose tiles differ from those of another map of the same size.
    std::vector<int> chunksChangedFrom(const TileMap& other) const;
    bool operator==(const TileMap& other) const { return m_size == other.m_size && chunksChangedFrom(other).empty(); }

private:
    using Stack = std::vector<std::array<Tile, cellsPerChunk>>; ///< One chunk, level by level.
    using Row = std::vector<std::shared_ptr<Stack>>;

    bool isPart(Tile tile) const { return tile && refOf(tile).part.footprint.isLarge(); }
    /// What each cell of a piece would hold, if this part of it were in this cell.
    std::vector<std::pair<Cell, Tile>> pieceOf(const Cell& cell, Tile part) const;
    void setOne(const Cell& cell, Tile tile) { setStretch(cell, {&tile, 1}); }
    void removePieceAt(const Cell& cell);
    const Stack* stackOf(int chunk) const;
    bool chunkEquals(int chunk, const TileMap& other) const;

    MapSize m_size;
    int m_count = 0;
    std::vector<int> m_counts; ///< By kind.
    std::shared_ptr<std::vector<TileRef>> m_kinds;
    std::vector<std::shared_ptr<Row>> m_rows;
};

/// The middle of one side of a cell, at the height of the cell's level.
struct TileEdge {
    Cell cell;
    Side side;

    Placement outwards() const { return {cell.centre() + sideVector(side) * (cellSize / 2), sideVector(side)}; }
    auto operator<=>(const TileEdge&) const = default;
};

/// A map together with what its tiles' names mean.
class TileView {
public:
    /// `arcEnds` are the edges that arc roads end on. Without them, only tiles count as joining tiles.
    TileView(const TileMap& map, const Assets& assets, std::set<TileEdge> arcEnds = {})
        : m_map(map), m_assets(assets), m_arcEnds(std::move(arcEnds)) {}

    /// Null for no tile, and for one that the assets lack.
    const TileKind* kindOf(Tile tile) const;
    const TileKind* kindAt(const Cell& cell) const { return kindOf(m_map.at(cell)); }
    /// Whether any tile on the map passes the test, which is given null for a missing one. It visits no cells.
    bool hasAny(const std::function<bool(const TileKind*)>& test) const;
    Openings openingsAt(const Cell& cell) const;
    /// A part in the middle of a wide piece has road, but no openings.
    bool hasRoadAt(const Cell& cell) const { return kindAt(cell) != nullptr && kindAt(cell)->hasRoad(); }
    /// Null unless the road there is a large piece or a ramp.
    const Course* courseAt(const Cell& cell) const {
        return kindAt(cell) == nullptr ? nullptr : kindAt(cell)->course.get();
    }
    /// That of the whole piece which the cell holds a part of.
    Placement piecePlacementAt(const Cell& cell) const;
    /// The cell of that piece through which its road leaves by a side.
    Cell mouthCellOf(const Cell& cell, Side side) const;
    /// Those that meet a neighbour's opening at the same height, or an arc road.
    Openings joinedOpeningsAt(const Cell& cell) const;

    Slope slopeAt(const Cell& cell) const;
    /// The height of the tile's road over or under the point.
    double roadHeightAt(const Cell& cell, const Vec3& point) const;
    /// Where the cell's road leaves by a side. Nothing between the halves of a slope, which is on no level.
    std::optional<TileEdge> edgeOf(const Cell& cell, Side side) const;
    /// The next cell along the road. Past either end of a slope it may be of another level.
    Cell beyond(const Cell& cell, Side side) const;
    /// Whether that cell's road opens towards this one, at the right height.
    bool isMetAt(const Cell& cell, Side side) const;
    /// Whether a tile's road or an arc road comes up to the edge from outside, whatever its own cell holds.
    bool isReached(const TileEdge& edge) const;
    bool hasArcEndAt(const TileEdge& edge) const { return m_arcEnds.contains(edge); }
    bool joinsTileAt(const Cell& cell, Side side) const { return openingsAt(cell).has(side) && isMetAt(cell, side); }

private:
    int halfLevelsAt(const Cell& cell, Side side) const;
    bool opensAt(const Cell& cell, Side side, int halfLevels) const;
    Cell beyond(const Cell& cell, Side side, int halfLevels) const;

    const TileMap& m_map;
    const Assets& m_assets;
    std::set<TileEdge> m_arcEnds;
    /// Looked up as they are met, so a view stays right while its map is painted on.
    mutable std::vector<const TileKind*> m_kinds{nullptr};
};

} // namespace chicane
