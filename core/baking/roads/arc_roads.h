#pragma once

#include "core/baking/roads/tile_roads.h"

namespace chicane {

/// An arc road is a row of stretches, whose front ports face its first point.
class ArcRoads final : public RoadSource {
public:
    ArcRoads(const BakedArcs& arcs, const TileRoads& tiles);

    std::optional<RoadEntry> beyond(const RoadPiece& piece, Port port) const override;
    NodeId nodeAt(const RoadPiece& piece, Port port) const override;
    RoadSpot spotAt(const RoadPiece& piece, Port port) const override;
    RoadSpot nearest(const RoadEdge& edge, const Vec3& point) const override;

    /// Keeps `best` unless an arc road is nearer. `except` leaves out a stretch, and those near it on its road.
    RoadHit hitAt(const Vec3& point, RoadHit best, const std::optional<RoadPiece>& except = {}) const;
    double heightAt(const RoadPiece& piece, const Vec3& point) const;
    /// Of the arc road that ends on the edge of a tile.
    std::optional<RoadEntry> entryAt(const std::optional<TileEdge>& edge) const;
    /// The way into one of the bake's arcs at one of its ends.
    RoadEntry endOf(int arc, bool atFront) const;

private:
    /// Facing the way that the road was drawn.
    RoadSpot spotNear(const RoadPiece& piece, const Vec3& point) const;

    const BakedArcs& m_arcs;
    const TileRoads& m_tiles;
    std::map<TileEdge, RoadEntry> m_ends;
};

} // namespace chicane
