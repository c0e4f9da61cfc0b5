#pragma once

#include "core/model/baked.h"

#include <bitset>

namespace chicane {

/// A cross-section of a centre line.
struct RoadSpot {
    Vec3 position;
    Vec3 direction; ///< Of unit length. It climbs with the road.
    double width = roadWidth;
    double bankDegrees = 0;  ///< Positive raises the left edge.
    bool isFreeForm = false; ///< On an arc road, whose centre line is a smooth curve.
    double runOff = 0;
    Vec3 right{0}; ///< On a stunt.

    /// Along the surface, to the right. With `direction`, it is the road's frame.
    Vec3 across() const {
        return ArcStation{.tangent = direction, .bankDegrees = bankDegrees, .right = right}.across();
    }
    RoadSpot reversed() const {
        return {position, 0.0 - direction, width, 0 - bankDegrees, isFreeForm, runOff, 0.0 - right};
    }
};

/// A tile, a stretch of an arc road, or a passage: a teleporter, a beam or a jump that takes cars from one road to
/// another.
struct RoadPiece {
    enum class Kind : std::uint8_t { Tile, Arc, Passage };

    Cell cell;
    Kind kind = Kind::Tile;
    int index = 0; ///< Of the arc or the passage.
    int stretch = 0;

    auto operator<=>(const RoadPiece&) const = default;
};

/// One of the places where a piece may meet another.
using Port = int;
using Ports = std::bitset<4>;
inline constexpr Port frontPort = 0;
inline constexpr Port backPort = 2;

/// The port that lies straight on from this one.
inline Port across(Port port) {
    return port ^ backPort;
}

/// Names a node, where pieces meet. Both of them give the same id, and an edit of other roads does not change it.
struct NodeId {
    RoadPiece::Kind kind;
    std::uint64_t owner;
    int number;

    auto operator<=>(const NodeId&) const = default;
};

/// A way into a piece.
struct RoadEntry {
    RoadPiece piece;
    Port port;
    int arrivingBy = noIndex; ///< The passage that sets cars down part of the way through it.

    auto operator<=>(const RoadEntry&) const = default;
};

/// One way through a piece, from a node to the next.
struct RoadEdge {
    RoadEntry entry;
    Port exit;
    std::optional<RoadEntry> next; ///< Nothing where the road ends.

    bool turns() const { return exit != across(entry.port); }
    bool leadsToPassage() const { return next && next->piece.kind == RoadPiece::Kind::Passage; }
};

/// What feeds the road graph with pieces of one kind.
class RoadSource {
public:
    virtual ~RoadSource() = default;

    virtual Ports portsOf(const RoadPiece& /*piece*/) const { return Ports().set(frontPort).set(backPort); }
    /// What joins the piece at an open port.
    virtual std::optional<RoadEntry> beyond(const RoadPiece& piece, Port port) const = 0;
    /// The piece's own name for the node. Of two that meet, the lower counts.
    virtual NodeId nodeAt(const RoadPiece& piece, Port port) const = 0;
    /// Facing out of the piece.
    virtual RoadSpot spotAt(const RoadPiece& piece, Port port) const = 0;
    /// On the edge's centre line, facing along it.
    virtual RoadSpot nearest(const RoadEdge& edge, const Vec3& point) const = 0;
    /// The waypoints that a route needs between the edge's ends.
    virtual std::vector<Vec3> gatesWithin(const RoadEdge& /*edge*/) const { return {}; }
};

/// Whether a point this high over a road's surface is on it. The deck of the next level is higher.
inline bool isOnRoad(double heightAbove) {
    constexpr double depth = 4;
    return heightAbove >= -depth && heightAbove < levelHeight - depth;
}

/// A piece that a point is on, and how far the point is from its surface.
struct RoadHit {
    RoadPiece piece;
    double miss = infinity;
};

} // namespace chicane
