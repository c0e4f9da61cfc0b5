#include "core/baking/roads/tile_roads.h"

namespace chicane {

namespace {

Side sideOf(Port port) {
    return opposite(static_cast<Side>(port));
}

Vec3 outwardsAt(Port port) {
    return sideVector(sideOf(port));
}

} // namespace

Ports TileRoads::portsOf(const RoadPiece& piece) const {
    const Course* course = m_view.courseAt(piece.cell);
    const Openings openings = course == nullptr ? m_view.openingsAt(piece.cell)
                                                : course->openings.turnedBy(m_tiles.at(piece.cell).quarterTurns);
    Ports ports;
    for (const Side side : allSides) {
        ports[portOn(side)] = openings.has(side);
    }
    return ports;
}

std::optional<RoadEntry> TileRoads::beyond(const RoadPiece& piece, Port port) const {
    const Cell cell = m_view.mouthCellOf(piece.cell, sideOf(port));
    if (!m_view.isMetAt(cell, sideOf(port))) {
        return std::nullopt;
    }
    return RoadEntry{pieceIn(m_view.beyond(cell, sideOf(port))), across(port)};
}

NodeId TileRoads::nodeAt(const RoadPiece& piece, Port port) const {
    const Cell& cell = piece.cell;
    return {piece.kind,
            static_cast<std::uint64_t>((std::int64_t{cell.level} * maxMapCells + cell.z) * maxMapCells + cell.x), port};
}

RoadSpot TileRoads::spotAt(const RoadPiece& piece, Port port) const {
    const Cell cell = m_view.mouthCellOf(piece.cell, sideOf(port));
    RoadSpot spot = nearestOnPlainLine({{{cell}, across(port)}, port}, cell.centre() + outwardsAt(port) * cellSize);
    if (const std::optional<TileEdge> edge = m_view.edgeOf(cell, sideOf(port));
        edge && m_view.courseAt(cell) != nullptr) {
        spot.position.y = edge->cell.centre().y;
    }
    // Where two widths meet, the wider road's cars must already be clear of the other's kerbs.
    if (m_view.joinsTileAt(cell, sideOf(port))) {
        spot.width = std::min(spot.width, m_view.kindAt(m_view.beyond(cell, sideOf(port)))->width);
    }
    return spot;
}

RoadSpot TileRoads::nearest(const RoadEdge& edge, const Vec3& point) const {
    RoadSpot best = nearestOnPlainLine(edge, point);
    const std::vector<Vec3> bends = bendsOf(edge);
    for (std::size_t index = 1; index < bends.size(); ++index) {
        const Vec3 place = glm::mix(bends[index - 1], bends[index],
                                    nearestShare(flat(bends[index - 1]), flat(bends[index]), flat(point)));
        if (index == 1 || flatDistance(place, point) < flatDistance(best.position, point)) {
            best = {place, unitOr(bends[index] - bends[index - 1], best.direction), best.width};
        }
    }
    return best;
}

std::vector<Vec3> TileRoads::gatesWithin(const RoadEdge& edge) const {
    // The middle of a quarter circle of radius 34 is this far from the cell's centre along each axis.
    constexpr double apexOffset = 10;
    if (edge.entry.arrivingBy != noIndex || edge.leadsToPassage()) {
        return {};
    }
    if (const std::vector<Vec3> bends = bendsOf(edge); !bends.empty()) {
        const double spacing = cellSize / (m_view.courseAt(edge.entry.piece.cell) == nullptr ? 6 : 3);
        std::vector<Vec3> gates{bends.front()};
        for (const Vec3& point : bends) {
            if (std::min(flatDistance(point, gates.back()), flatDistance(point, bends.back())) >= spacing) {
                gates.push_back(point);
            }
        }
        return {gates.begin() + 1, gates.end()};
    }
    const Vec3 apex =
        edge.entry.piece.cell.centre() + (outwardsAt(edge.exit) + outwardsAt(edge.entry.port)) * apexOffset;
    return edge.turns() ? std::vector{apex} : std::vector<Vec3>{};
}

RoadHit TileRoads::hitAt(const Vec3& point) const {
    RoadHit best{{cellOfRoadAt(point)}};
    const Cell top = best.piece.cell;
    for (Cell cell = top; cell.level >= std::max(0, top.level - maxPieceClimb); --cell.level) {
        const double heightAbove = point.y - m_view.roadHeightAt(cell, point);
        if (m_view.hasRoadAt(cell) && isOnRoad(heightAbove) && std::abs(heightAbove) < best.miss) {
            best = {pieceIn(cell), std::abs(heightAbove)};
        }
    }
    return best;
}

std::optional<TileEdge> TileRoads::tileEdgeAt(const RoadPiece& piece, Port port) const {
    return m_view.edgeOf(m_view.mouthCellOf(piece.cell, sideOf(port)), sideOf(port));
}

std::optional<RoadEntry> TileRoads::entryAt(const TileEdge& edge) const {
    // The top of a slope or a ramp is on a level below its edge.
    for (Cell cell = edge.cell; cell.level >= std::max(0, edge.cell.level - maxPieceClimb); --cell.level) {
        if (m_view.openingsAt(cell).has(edge.side) && m_view.edgeOf(cell, edge.side) == edge) {
            return RoadEntry{pieceIn(cell), portOn(edge.side)};
        }
    }
    return std::nullopt;
}

std::vector<Vec3> TileRoads::bendsOf(const RoadEdge& edge) const {
    const Cell& cell = edge.entry.piece.cell;
    const TileKind* kind = m_view.kindAt(cell);
    if (const Course* course = m_view.courseAt(cell)) {
        const auto ownSide = [&](Port port) { return turned(sideOf(port), -m_tiles.at(cell).quarterTurns); };
        std::vector<Vec3> way = course->way(ownSide(edge.entry.port), ownSide(edge.exit));
        std::ranges::transform(way, way.begin(), [placement = m_view.piecePlacementAt(cell)](const Vec3& point) {
            return placement.toWorld(point);
        });
        return way;
    }
    if (kind == nullptr || kind->bends.empty()) {
        return {};
    }
    std::vector<Vec3> line = kind->bends;
    for (Vec3& point : line) {
        point = m_tiles.at(cell).placementIn(cell).toWorld(point);
    }
    if (glm::dot(line.back() - line.front(), outwardsAt(edge.exit)) < 0) {
        std::ranges::reverse(line);
    }
    return line;
}

RoadSpot TileRoads::nearestOnPlainLine(const RoadEdge& edge, const Vec3& point) const {
    const RoadPiece& piece = edge.entry.piece;
    const TileKind* kind = m_view.kindAt(piece.cell);
    const double width = kind == nullptr ? roadWidth : kind->width;
    const Vec3 centre = piece.cell.centre();
    const Vec3 in = outwardsAt(across(edge.entry.port));
    const Vec3 out = outwardsAt(edge.exit);
    if (!edge.turns()) {
        const Vec3 place = centre + in * std::clamp(glm::dot(point - centre, in), -cellSize / 2, cellSize / 2);
        const auto heightAt = [&](const Vec3& at) { return m_view.roadHeightAt(piece.cell, at); };
        // Measured just inside the cell, which is as far as its slope goes.
        const Vec3 inner = glm::mix(place, centre, 1e-4);
        const double grade = (heightAt(inner + in * 1e-3) - heightAt(inner - in * 1e-3)) / 2e-3;
        return {{place.x, heightAt(place), place.z}, glm::normalize(in + up * (std::round(grade * 1e3) / 1e3)), width};
    }
    const Vec3 corner = centre + (out - in) * (cellSize / 2);
    const double ahead = std::max(0.0, glm::dot(point - corner, in));
    const double across = std::max(0.0, glm::dot(corner - point, out));
    const Vec3 outwards = unitOr(in * ahead - out * across, -out);
    return {corner + outwards * (cellSize / 2), out * glm::dot(outwards, in) - in * glm::dot(outwards, out), width};
}

} // namespace chicane
