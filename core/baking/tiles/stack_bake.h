#pragma once

#include "core/baking/terrain/tile_works.h"
#include "core/model/baked.h"

namespace chicane {

/// A car is 5.5 u high, and needs some more when it bounces.
inline constexpr double leastHeadroom = 10;

/// Builds what depends on the things above and below it in one chunk: each tile's form, and the supports of raised
/// tiles and arc roads. No support stands on a road; the deck spans it.
class StackBaker {
public:
    StackBaker(const Baked& baked, const TileView& view, int chunk);

    void addTile(Contents& contents, const Cell& cell, const TileKind& kind);
    void addArcColumns(Contents& contents) const;
    /// Whether a tile, or the lanes of an arc road at about this height, leave no room for scenery at the point.
    bool isTaken(const Vec3& point) const;
    /// Those of the arc roads near the chunk.
    std::span<const std::shared_ptr<const BakedPiece>> pieces() const { return m_pieces; }

    /// Among the tiles added so far.
    const std::vector<LevelClash>& clashes() const { return m_clashes; }
    const std::vector<CutTile>& cutTiles() const { return m_cutTiles; }

private:
    struct ArcSpan {
        Vec3 from;
        Vec3 to;
        double halfWidth;
    };

    /// Whether the middle of an arc road that passes within reach of the point lies between these heights.
    bool hasArcBetween(const Vec3& point, double reach, double low, double high) const;
    /// The nearest tile below, if there is one.
    std::optional<Cell> tileBelow(Cell cell) const;
    /// With no terrain, every tile is as if on the ground.
    Earthwork workAt(const Cell& cell) const {
        return m_baked.track.terrain ? TileWorks(m_baked.track, m_view).workAt(cell) : Earthwork::Ground;
    }
    TileForm formAt(const Cell& cell, const TileKind& kind) const;
    const Contents& contentsAt(const Cell& cell, const TileKind& kind) const;
    /// Null unless an arc road joins or crosses the tile's road.
    const Contents* cutContentsAt(const Cell& cell, const TileKind& kind);
    void addPiers(Contents& contents, const Cell& cell) const;
    void findClash(const Cell& upper, const Contents& contents);

    const Baked& m_baked;
    const TileView& m_view;
    int m_chunk;
    int m_levels;
    std::vector<ArcSpan> m_spans;
    std::vector<LevelClash> m_clashes;
    std::vector<std::shared_ptr<const BakedPiece>> m_pieces; ///< Of the arc roads near the chunk.
    std::vector<CutTile> m_cutTiles;
};

} // namespace chicane
