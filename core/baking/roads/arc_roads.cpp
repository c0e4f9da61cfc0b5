#include "core/baking/roads/arc_roads.h"

namespace chicane {

namespace {

RoadSpot spotOf(const BakedArc& arc, const ArcStation& station) {
    return {station.position, station.tangent, station.width, station.bankDegrees, true, arc.runOff, station.right};
}

/// What heights are measured along there.
Vec3 upwardAt(const RoadSpot& spot) {
    return spot.right == Vec3{0} ? up : unitOr(glm::cross(spot.right, spot.direction), up);
}

double surfaceHeight(const RoadSpot& spot, const Vec3& point) {
    const Vec3 right = spot.across();
    return spot.position.y +
           right.y * glm::dot(flat(point - spot.position), right) / std::max(lengthSquared(flat(right)), 0.05);
}

} // namespace

ArcRoads::ArcRoads(const BakedArcs& arcs, const TileRoads& tiles) : m_arcs(arcs), m_tiles(tiles) {
    for (int arc = 0; arc < std::ssize(arcs); ++arc) {
        const ArcRoad* road = arcs[arc]->road();
        for (const bool atFront : {true, false}) {
            if (const std::optional<TileEdge> edge = road == nullptr ? std::nullopt : tileEdgeAt(*road, atFront)) {
                m_ends.try_emplace(*edge, endOf(arc, atFront));
            }
        }
    }
}

RoadEntry ArcRoads::endOf(int arc, bool atFront) const {
    const auto last = static_cast<int>(m_arcs[arc]->gates.size()) - 2;
    return {{{}, RoadPiece::Kind::Arc, arc, atFront ? 0 : last}, atFront ? frontPort : backPort};
}

std::optional<RoadEntry> ArcRoads::entryAt(const std::optional<TileEdge>& edge) const {
    const auto end = edge ? m_ends.find(*edge) : m_ends.end();
    return end == m_ends.end() ? std::nullopt : std::optional(end->second);
}

std::optional<RoadEntry> ArcRoads::beyond(const RoadPiece& piece, Port port) const {
    const BakedArc& arc = *m_arcs[piece.index];
    const bool atFront = port == frontPort;
    if (const int next = piece.stretch + (atFront ? -1 : 1); next >= 0 && next + 1 < std::ssize(arc.gates)) {
        return RoadEntry{{{}, piece.kind, piece.index, next}, across(port)};
    }
    if (arc.road()->closed) {
        return endOf(piece.index, !atFront);
    }
    const std::optional<TileEdge> edge = tileEdgeAt(*arc.road(), atFront);
    if (const std::optional<RoadEntry> tile = edge ? m_tiles.entryAt(*edge) : std::nullopt) {
        return tile;
    }
    for (int index = 0; index < std::ssize(m_arcs); ++index) {
        const ArcRoad* other = m_arcs[index]->road();
        for (const bool otherFront : {true, false}) {
            if (other != nullptr && !other->closed &&
                endsMeet(chicane::endOf(*arc.road(), atFront), chicane::endOf(*other, otherFront))) {
                return endOf(index, otherFront);
            }
        }
    }
    return std::nullopt;
}

NodeId ArcRoads::nodeAt(const RoadPiece& piece, Port port) const {
    std::uint64_t owner = 0;
    for (const char letter : m_arcs[piece.index]->road()->id) {
        owner = scramble(owner + static_cast<unsigned char>(letter));
    }
    return {piece.kind, owner, piece.stretch + (port == frontPort ? 0 : 1)};
}

RoadSpot ArcRoads::spotAt(const RoadPiece& piece, Port port) const {
    const BakedArc& arc = *m_arcs[piece.index];
    const RoadSpot spot = spotOf(arc, arc.stations[arc.gates[piece.stretch + (port == frontPort ? 0 : 1)]]);
    return port == frontPort ? spot.reversed() : spot;
}

RoadSpot ArcRoads::nearest(const RoadEdge& edge, const Vec3& point) const {
    const RoadSpot spot = spotNear(edge.entry.piece, point);
    return edge.exit == backPort ? spot : spot.reversed();
}

double ArcRoads::heightAt(const RoadPiece& piece, const Vec3& point) const {
    return surfaceHeight(spotNear(piece, point), point);
}

RoadHit ArcRoads::hitAt(const Vec3& point, RoadHit best, const std::optional<RoadPiece>& except) const {
    // Where roads overlap, the one whose middle is nearer counts, or else one that is closed.
    constexpr double asideWeight = 0.02;
    constexpr double openMiss = 0.01;
    constexpr int ownStretches = 10;
    for (int index = 0; index < std::ssize(m_arcs); ++index) {
        const BakedArc& arc = *m_arcs[index];
        const int stretches = arc.bounds.contains(point) ? static_cast<int>(arc.gates.size()) - 1 : 0;
        for (int stretch = 0; stretch < stretches; ++stretch) {
            const ArcStation& first = arc.stations[arc.gates[stretch]];
            if (lengthSquared(flat(first.position - point)) > squared(first.halfDeckWidth() + 2 * cellSize) ||
                (except && except->index == index && std::abs(except->stretch - stretch) <= ownStretches)) {
                continue;
            }
            const RoadPiece piece{{}, RoadPiece::Kind::Arc, index, stretch};
            const RoadSpot spot = spotNear(piece, point);
            const Vec3 offset = flatIn(point - spot.position, upwardAt(spot));
            const double ahead = std::abs(glm::dot(offset, spot.direction));
            const double aside = glm::length(offset);
            const double heightAbove = spot.right == Vec3{0} ? point.y - surfaceHeight(spot, point)
                                                             : glm::dot(point - spot.position, upwardAt(spot));
            const double miss =
                std::abs(heightAbove) + ahead + asideWeight * aside + (arc.road()->closed ? 0 : openMiss);
            if (ahead < 1.5 && aside <= ArcStation{.width = spot.width}.halfDeckWidth() && isOnRoad(heightAbove) &&
                miss < best.miss) {
                best = {piece, miss};
            }
        }
    }
    return best;
}

RoadSpot ArcRoads::spotNear(const RoadPiece& piece, const Vec3& point) const {
    const BakedArc& arc = *m_arcs[piece.index];
    RoadSpot nearest = spotOf(arc, arc.stations[arc.gates[piece.stretch]]);
    for (std::size_t index = arc.gates[piece.stretch]; index < arc.gates[piece.stretch + 1]; ++index) {
        const ArcStation& from = arc.stations[index];
        const ArcStation& to = arc.stations[index + 1];
        const auto seen = [&](const Vec3& place) { return to.isPlain() ? flat(place) : place; };
        const double share = nearestShare(seen(from.position), seen(to.position), seen(point));
        const Vec3 position = glm::mix(from.position, to.position, share);
        if (glm::length(seen(position - point)) < glm::length(seen(nearest.position - point))) {
            nearest = spotOf(arc, from.mixedWith(to, share));
        }
    }
    return nearest;
}

} // namespace chicane
