#pragma once

#include "core/baking/bake.h"

/// The road as one network, whatever it is made of.
namespace chicane {

/// A place on a centre line.
struct RoadSpot {
    Vec3 position;
    Vec3 direction; ///< Of unit length. It climbs with the road.
    double width = roadWidth;
};

/// A tile, a stretch of an arc road, or a passage: a teleporter or a beam that takes cars from one road to another.
/// The last two open to the north and south, and heading south is the way that they were drawn.
struct RoadPiece {
    enum class Kind : std::uint8_t { Tile, Arc, Passage };

    Cell cell;
    Kind kind = Kind::Tile;
    int index = 0; ///< Of the arc or the passage.
    int stretch = 0;

    auto operator<=>(const RoadPiece&) const = default;
};

/// Entering a piece, travelling towards one of its sides.
struct RoadStep {
    RoadPiece piece;
    Side heading;
    int arrivingBy = noIndex; ///< The passage that sets cars down part of the way through it.

    auto operator<=>(const RoadStep&) const = default;
};

/// One way through a piece.
struct RoadLeg {
    RoadStep step;
    Side leaving;
    std::optional<RoadStep> next; ///< Nothing where the road ends.

    bool turns() const { return step.heading != leaving; }
};

/// It refers to the bake, and must not outlive it. The racing line plays no part.
class RoadMap {
public:
    explicit RoadMap(const Baked& baked);

    /// The road that the point is on or just above. If there is none, a cell with no openings.
    RoadPiece pieceAt(const Vec3& point) const;
    /// For a point that may lie between two pieces: the one a little way ahead of it, if that is road.
    RoadPiece pieceAt(const Vec3& point, const Vec3& ahead) const;
    Openings openingsOf(const RoadPiece& piece) const;

    /// What joins the piece on that side.
    std::optional<RoadStep> beyond(const RoadPiece& piece, Side side) const;
    /// Every way through a piece, straight on first, and straight on only at a crossing. One into or out of a dead end
    /// runs the length of the cell.
    std::vector<RoadLeg> legsThrough(const RoadPiece& piece) const;
    /// Those of one step. A passage ahead of `from`, or else of where the step enters, comes first.
    std::vector<RoadLeg> legsOf(const RoadStep& step, const std::optional<Vec3>& from = {}) const;

    /// Facing out of the piece.
    RoadSpot edgeOf(const RoadPiece& piece, Side side) const;
    RoadSpot entryOf(const RoadStep& step) const;
    RoadSpot exitOf(const RoadLeg& leg) const {
        return leg.next ? entryOf(*leg.next) : edgeOf(leg.step.piece, leg.leaving);
    }
    /// The waypoints that the route has between those two.
    std::vector<Vec3> gatesWithin(const RoadLeg& leg) const;
    /// The nearest place on the leg's centre line, facing along it.
    RoadSpot nearest(const RoadLeg& leg, const Vec3& point) const;
    /// The same for the road that the point is on, facing either way.
    std::optional<RoadSpot> centreNear(const Vec3& point) const;
    /// The height of that road's surface at the point itself, which differs where it is banked.
    std::optional<double> surfaceHeightAt(const Vec3& point) const;

    bool isSlope(const RoadPiece& piece) const {
        return piece.kind == RoadPiece::Kind::Tile && m_view.slopeAt(piece.cell) != Slope::None;
    }

private:
    struct Passage {
        RoadSpot mouth;
        std::vector<Vec3> gates;
        RoadSpot arrival;
        RoadStep onward;
    };

    struct Passages {
        std::vector<Passage> all;
        std::multimap<RoadPiece, int> byMouth;
    };

    struct ArcEnd {
        int arc;
        bool atFront;
    };

    /// Found when first needed, since snapping needs none.
    const Passages& passages() const;
    void addPassage(Passages& found, const Placement& mouth, std::vector<Vec3> gates, const Placement& arrival,
                    double reach) const;
    void addBeamPassage(Passages& found, const BeamPath& beam) const;
    RoadStep stepOnto(const ArcEnd& end) const;
    /// On the straight or quarter circle through a tile.
    RoadSpot nearestOnPlainLine(const RoadLeg& leg, const Vec3& point) const;
    /// The tile's own centre line, in the order that the leg takes it. Empty if the plain one serves.
    std::vector<Vec3> bendsOf(const RoadLeg& leg) const;
    std::optional<RoadStep> beyondArc(const RoadPiece& piece, Side side) const;
    /// The stretch's cross-section that is nearest to the point, as seen from above.
    ArcStation stationNear(const RoadPiece& piece, const Vec3& point) const;

    const Baked& m_baked;
    TileView m_view;
    std::map<TileEdge, ArcEnd> m_arcEnds;
    mutable std::optional<Passages> m_passages;
};

/// A place to leave or reach, and the direction to pass it in. Either direction will do if that is zero.
struct RoadStop {
    Vec3 position;
    Vec3 direction{0};
};

/// The shortest way along the road that never turns back, and goes straight on at crossings. The first leg holds
/// `from` and the last holds `to`. Empty if there is no way.
std::vector<RoadLeg> roadBetween(const RoadMap& roads, const RoadStop& from, const RoadStop& to);

} // namespace chicane
