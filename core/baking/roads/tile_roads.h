#pragma once

#include "core/baking/roads/road_source.h"

namespace chicane {

/// A tile's port on that side of its cell.
inline Port portOn(Side side) {
    return static_cast<Port>(opposite(side));
}

class TileRoads final : public RoadSource {
public:
    explicit TileRoads(const Baked& baked) : m_tiles(baked.track.tiles), m_view(m_tiles, *baked.assets) {}

    Ports portsOf(const RoadPiece& piece) const override;
    std::optional<RoadEntry> beyond(const RoadPiece& piece, Port port) const override;
    NodeId nodeAt(const RoadPiece& piece, Port port) const override;
    RoadSpot spotAt(const RoadPiece& piece, Port port) const override;
    RoadSpot nearest(const RoadEdge& edge, const Vec3& point) const override;
    std::vector<Vec3> gatesWithin(const RoadEdge& edge) const override;

    /// With no road there, the cell that the point is in.
    RoadHit hitAt(const Vec3& point) const;
    double heightAt(const RoadPiece& piece, const Vec3& point) const { return m_view.roadHeightAt(piece.cell, point); }
    bool isSlope(const RoadPiece& piece) const {
        return m_view.slopeAt(piece.cell) != Slope::None ||
               (m_view.courseAt(piece.cell) != nullptr && m_view.kindAt(piece.cell)->climbs());
    }
    /// Four ways that meet in one cell go straight over. A larger piece, such as a roundabout, may be turned in.
    bool isCrossing(const RoadPiece& piece) const { return m_view.openingsAt(piece.cell).count() == 4; }
    /// Nothing between the halves of a slope.
    std::optional<TileEdge> tileEdgeAt(const RoadPiece& piece, Port port) const;
    std::optional<RoadEntry> entryAt(const TileEdge& edge) const;

private:
    /// A large piece goes by the cell of its first part.
    RoadPiece pieceIn(const Cell& cell) const {
        return {m_view.courseAt(cell) == nullptr ? cell : m_tiles.cellsOfPieceAt(cell).front()};
    }
    /// On the straight or quarter circle through a tile.
    RoadSpot nearestOnPlainLine(const RoadEdge& edge, const Vec3& point) const;
    /// The tile's own centre line, in the order that the edge takes it. Empty if the plain one serves.
    std::vector<Vec3> bendsOf(const RoadEdge& edge) const;

    const TileMap& m_tiles;
    TileView m_view;
};

} // namespace chicane
