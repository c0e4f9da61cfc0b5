#pragma once

#include "core/baking/roads/arc_roads.h"
#include "core/baking/roads/passages.h"

namespace chicane {

/// The road as one directed graph, whatever it is made of. Nodes and edges are worked out as they are asked for, so it
/// costs nothing to make on any size of map. It refers to the bake, and must not outlive it.
class RoadGraph {
public:
    explicit RoadGraph(const Baked& baked) : m_baked(baked), m_tiles(baked), m_arcs(baked.arcs, m_tiles) {}
    RoadGraph(const RoadGraph&) = delete;

    /// The road that the point is on or just above. If there is none, a cell with no ports.
    RoadPiece pieceAt(const Vec3& point) const;
    /// For a point that may lie between two pieces: the one a little way ahead of it, if that is road.
    RoadPiece pieceAt(const Vec3& point, const Vec3& ahead) const;
    Ports portsOf(const RoadPiece& piece) const { return sourceOf(piece).portsOf(piece); }
    /// What joins the piece there.
    std::optional<RoadEntry> beyond(const RoadPiece& piece, Port port) const;
    NodeId nodeOf(const RoadEntry& entry) const;
    /// Whether an end of one of the bake's arc roads joins any other road.
    bool isJoined(int arc, bool atFront) const;
    /// The way into such a road at one of its ends.
    RoadEntry endOf(int arc, bool atFront) const { return m_arcs.endOf(arc, atFront); }
    /// A way along the other road whose lanes that end lies on, as a fork or a merge does.
    std::optional<RoadEdge> roadUnder(const RoadEntry& end) const;

    /// Every way through a piece, straight on first, and straight on only at a crossing. One into or out of a dead end
    /// runs the length of the cell.
    std::vector<RoadEdge> edgesThrough(const RoadPiece& piece) const;
    /// Those of one entry. A passage ahead of `from`, or else of the entry, comes first.
    std::vector<RoadEdge> edgesFrom(const RoadEntry& entry, const std::optional<Vec3>& from = {}) const;
    /// The way on for a car that stands here: by the port that it faces most nearly.
    RoadEdge edgeAhead(const Placement& car) const;

    /// Facing out of the piece.
    RoadSpot spotAt(const RoadPiece& piece, Port port) const { return sourceOf(piece).spotAt(piece, port); }
    /// Facing into it.
    RoadSpot spotOf(const RoadEntry& entry) const;
    RoadSpot exitOf(const RoadEdge& edge) const {
        return edge.next ? spotOf(*edge.next) : spotAt(edge.entry.piece, edge.exit);
    }
    /// Where a route stops that goes no further than this entry's piece.
    Vec3 lastPlaceFrom(const RoadEntry& entry) const;
    /// The waypoints that the route has between an edge's ends.
    std::vector<Vec3> gatesWithin(const RoadEdge& edge) const { return sourceOf(edge.entry.piece).gatesWithin(edge); }
    /// The nearest place on the edge's centre line, facing along it.
    RoadSpot nearest(const RoadEdge& edge, const Vec3& point) const {
        return sourceOf(edge.entry.piece).nearest(edge, point);
    }
    /// The same for the road that the point is on, facing either way.
    std::optional<RoadSpot> centreNear(const Vec3& point) const;
    /// The height of that road's surface at the point itself, which differs where it is banked.
    std::optional<double> surfaceHeightAt(const Vec3& point) const;
    /// Its two roads do not meet.
    bool isCrossing(const RoadPiece& piece) const {
        return piece.kind == RoadPiece::Kind::Tile && m_tiles.isCrossing(piece);
    }
    bool isSlope(const RoadPiece& piece) const { return piece.kind == RoadPiece::Kind::Tile && m_tiles.isSlope(piece); }

private:
    const RoadSource& sourceOf(const RoadPiece& piece) const;
    /// If the piece has such a way through it.
    void addEdge(std::vector<RoadEdge>& edges, const RoadEntry& entry, Port exit) const;
    /// Found when first needed, since snapping needs none.
    const Passages& passages() const { return m_passages ? *m_passages : m_passages.emplace(m_baked, *this); }

    const Baked& m_baked;
    TileRoads m_tiles;
    ArcRoads m_arcs;
    mutable std::optional<Passages> m_passages;
};

/// A place to leave or reach, and the direction to pass it in. Either direction will do if that is zero.
struct RoadStop {
    Vec3 position;
    Vec3 direction{0};
};

/// The shortest way along the road that never turns back, and goes straight on at crossings. The first leg holds
/// `from` and the last holds `to`. Empty if there is no way.
std::vector<RoadEdge> roadBetween(const RoadGraph& roads, const RoadStop& from, const RoadStop& to);

} // namespace chicane
