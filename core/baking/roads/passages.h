#pragma once

#include "core/baking/roads/road_source.h"

namespace chicane {

class RoadGraph;

/// The teleporters, beams, jumps and turnings at junctions that take cars from one road to another. Each runs one way,
/// from its front port.
class Passages final : public RoadSource {
public:
    /// It asks the graph only about its tiles and arc roads.
    Passages(const Baked& baked, const RoadGraph& roads);

    std::optional<RoadEntry> beyond(const RoadPiece& piece, Port port) const override {
        return port == backPort ? std::optional(m_all[piece.index].onward) : std::nullopt;
    }
    NodeId nodeAt(const RoadPiece& piece, Port port) const override {
        return {piece.kind, static_cast<std::uint64_t>(piece.index), port};
    }
    RoadSpot spotAt(const RoadPiece& piece, Port port) const override {
        return port == backPort ? m_all[piece.index].arrival : m_all[piece.index].mouth.reversed();
    }
    RoadSpot nearest(const RoadEdge& edge, const Vec3& /*point*/) const override {
        return m_all[edge.entry.piece.index].mouth;
    }
    std::vector<Vec3> gatesWithin(const RoadEdge& edge) const override { return m_all[edge.entry.piece.index].gates; }

    static RoadPiece pieceOf(int index) { return {{}, RoadPiece::Kind::Passage, index}; }

    /// Puts the first passage ahead of `from` before the edges of one entry, or in their place if cars cannot pass it
    /// by. The turnings that lie ahead come last.
    void divert(std::vector<RoadEdge>& edges, const std::optional<Vec3>& from) const;

private:
    struct Passage {
        RoadSpot mouth;
        std::vector<Vec3> gates;
        RoadSpot arrival;
        RoadEntry onward;
        bool spansRoad = false; ///< As a teleporter does. A car can pass a beam or a ramp by.
    };

    void add(const Placement& mouth, std::vector<Vec3> gates, const Placement& arrival, double reach,
             bool spansRoad = false);
    void add(const Ramp& ramp);
    void add(const BeamPath& beam);

    /// The way through the road at a point that runs in this direction.
    std::optional<RoadEdge> edgeAlong(const Vec3& point, const Vec3& direction) const;
    /// Where the road that a ramp stands on stops, if it does so straight ahead and soon.
    std::optional<Vec3> roadEndAfter(const Ramp& ramp) const;

    const RoadGraph& m_roads;
    std::vector<Passage> m_all;
    std::multimap<RoadPiece, int> m_byMouth;
    std::multimap<RoadPiece, std::pair<RoadEdge, int>> m_turnings; ///< Each with the edge that it leaves.
};

} // namespace chicane
