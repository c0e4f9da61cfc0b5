#include "core/baking/roads/road_graph.h"

namespace chicane {

const RoadSource& RoadGraph::sourceOf(const RoadPiece& piece) const {
    switch (piece.kind) {
    case RoadPiece::Kind::Arc:
        return m_arcs;
    case RoadPiece::Kind::Passage:
        return passages();
    case RoadPiece::Kind::Tile:
        break;
    }
    return m_tiles;
}

RoadPiece RoadGraph::pieceAt(const Vec3& point) const {
    RoadHit tile = m_tiles.hitAt(point);
    // Where an arc road lies over a tile, at about its height, the tile counts.
    tile.miss -= 1;
    return m_arcs.hitAt(point, tile).piece;
}

RoadPiece RoadGraph::pieceAt(const Vec3& point, const Vec3& ahead) const {
    const RoadPiece piece = pieceAt(point + ahead);
    return portsOf(piece).any() ? piece : pieceAt(point);
}

std::optional<RoadEntry> RoadGraph::beyond(const RoadPiece& piece, Port port) const {
    if (!portsOf(piece)[port]) {
        return std::nullopt;
    }
    const std::optional<RoadEntry> entry = sourceOf(piece).beyond(piece, port);
    return entry || piece.kind != RoadPiece::Kind::Tile ? entry : m_arcs.entryAt(m_tiles.tileEdgeAt(piece, port));
}

NodeId RoadGraph::nodeOf(const RoadEntry& entry) const {
    if (entry.arrivingBy != noIndex) {
        return passages().nodeAt(Passages::pieceOf(entry.arrivingBy), backPort);
    }
    const NodeId own = sourceOf(entry.piece).nodeAt(entry.piece, entry.port);
    const std::optional<RoadEntry> other = beyond(entry.piece, entry.port);
    return other ? std::min(own, sourceOf(other->piece).nodeAt(other->piece, other->port)) : own;
}

bool RoadGraph::isJoined(int arc, bool atFront) const {
    const RoadEntry end = m_arcs.endOf(arc, atFront);
    return beyond(end.piece, end.port) || roadUnder(end);
}

std::optional<RoadEdge> RoadGraph::roadUnder(const RoadEntry& end) const {
    constexpr double step = 4;
    if (beyond(end.piece, end.port)) {
        return std::nullopt;
    }
    const Vec3 point = spotOf(end).position;
    // A little way past the end, so that one that only touches the end of another does not count.
    const Vec3 ahead = point - flat(spotOf(end).direction) * 0.25;
    std::optional<RoadEdge> best;
    double least = infinity;
    for (const RoadEdge& edge : edgesThrough(m_arcs.hitAt(point, m_tiles.hitAt(ahead), end.piece).piece)) {
        const RoadSpot spot = nearest(edge, point);
        const double aside = flatDistance(spot.position, point);
        const double lift = ArcStation{.width = spot.width, .bankDegrees = spot.bankDegrees}.lift();
        const bool isAbreast = std::abs(glm::dot(flat(point - spot.position), spot.direction)) < 1;
        const bool isAtItsEnd = !edge.next && flatDistance(exitOf(edge).position, spot.position) < 1;
        if (isAtItsEnd) {
            return std::nullopt;
        }
        if (isAbreast && aside <= spot.width / 2 + 1 && aside < least - 1e-6 &&
            std::abs(spot.position.y - point.y) <= step + lift) {
            least = aside;
            best = edge;
        }
    }
    return best;
}

std::vector<RoadEdge> RoadGraph::edgesThrough(const RoadPiece& piece) const {
    std::vector<RoadEdge> edges;
    for (const int turn : {2, 1, 3}) {
        for (Port port = 0; port < 4; ++port) {
            addEdge(edges, {piece, port}, (port + turn) % 4);
        }
    }
    return edges;
}

std::vector<RoadEdge> RoadGraph::edgesFrom(const RoadEntry& entry, const std::optional<Vec3>& from) const {
    std::vector<RoadEdge> edges;
    for (const int turn : {2, 1, 3}) {
        addEdge(edges, entry, (entry.port + turn) % 4);
    }
    passages().divert(edges, from);
    return edges;
}

void RoadGraph::addEdge(std::vector<RoadEdge>& edges, const RoadEntry& entry, Port exit) const {
    const Ports ports = portsOf(entry.piece);
    const bool isStraight = exit == across(entry.port);
    const bool isThrough = ports[entry.port] && ports[exit] && (isStraight || !isCrossing(entry.piece));
    const bool isDeadEnd = ports.count() == 1 && isStraight && (ports[entry.port] || ports[exit]);
    if (isThrough || isDeadEnd) {
        edges.push_back({entry, exit, beyond(entry.piece, exit)});
    }
}

RoadEdge RoadGraph::edgeAhead(const Placement& car) const {
    const RoadPiece piece = pieceAt(car.position + car.forward * 0.5);
    const Ports ports = portsOf(piece);
    const auto alignment = [&](Port port) {
        return ports[port] ? glm::dot(spotAt(piece, port).direction, car.forward) : -2;
    };
    const Port best = std::ranges::max({2, 3, 0, 1}, {}, alignment);
    const bool isBend = ports.count() == 2 && !ports[across(best)];
    const bool facesIt = piece.kind != RoadPiece::Kind::Tile || alignment(best) > (isBend ? -0.1 : 0.1);
    const Port exit = facesIt ? best : portOn(nearestSide(car.forward));
    const RoadEntry entry{piece, across(exit)};
    const std::vector<RoadEdge> edges = edgesFrom(entry, car.position);
    const std::optional<RoadEntry> next = beyond(piece, exit);
    // Where the road ends, the way on may be a turning.
    const auto passage = std::ranges::find_if(edges, &RoadEdge::leadsToPassage);
    return {entry, exit, passage != edges.end() && (passage == edges.begin() || !next) ? passage->next : next};
}

RoadSpot RoadGraph::spotOf(const RoadEntry& entry) const {
    return entry.arrivingBy != noIndex ? spotAt(Passages::pieceOf(entry.arrivingBy), backPort)
                                       : spotAt(entry.piece, entry.port).reversed();
}

Vec3 RoadGraph::lastPlaceFrom(const RoadEntry& entry) const {
    // A tile that is a dead end has a wall at its far side.
    const bool stopsInMiddle = entry.piece.kind == RoadPiece::Kind::Tile && entry.arrivingBy == noIndex;
    return (stopsInMiddle ? nearest({entry, across(entry.port)}, entry.piece.cell.centre())
                          : spotAt(entry.piece, across(entry.port)))
        .position;
}

std::optional<RoadSpot> RoadGraph::centreNear(const Vec3& point) const {
    std::optional<RoadSpot> best;
    for (const RoadEdge& edge : edgesThrough(pieceAt(point))) {
        const RoadSpot spot = nearest(edge, point);
        if (!best || flatDistance(spot.position, point) < flatDistance(best->position, point) - 1e-9) {
            best = spot;
        }
    }
    return best;
}

std::optional<double> RoadGraph::surfaceHeightAt(const Vec3& point) const {
    const RoadPiece piece = pieceAt(point);
    if (piece.kind == RoadPiece::Kind::Arc) {
        return m_arcs.heightAt(piece, point);
    }
    const double height = m_tiles.heightAt(piece, point);
    return portsOf(piece).any() && isOnRoad(point.y - height) ? std::optional(height) : std::nullopt;
}

} // namespace chicane
