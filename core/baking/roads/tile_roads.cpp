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
    const Openings openings = m_view.openingsAt(piece.cell);
    Ports ports;
    for (const Side side : allSides) {
        ports[portOn(side)] = openings.has(side);
    }
    return ports;
}

std::optional<RoadEntry> TileRoads::beyond(const RoadPiece& piece, Port port) const {
    if (!m_view.isMetAt(piece.cell, sideOf(port))) {
        return std::nullopt;
    }
    return RoadEntry{{m_view.beyond(piece.cell, sideOf(port))}, across(port)};
}

NodeId TileRoads::nodeAt(const RoadPiece& piece, Port port) const {
    const Cell& cell = piece.cell;
    return {piece.kind,
            static_cast<std::uint64_t>((std::int64_t{cell.level} * maxMapCells + cell.z) * maxMapCells + cell.x), port};
}

RoadSpot TileRoads::spotAt(const RoadPiece& piece, Port port) const {
    RoadSpot spot =
        nearestOnPlainLine({{piece, across(port)}, port}, piece.cell.centre() + outwardsAt(port) * cellSize);
    // Where two widths meet, the wider road's cars must already be clear of the other's kerbs.
    if (m_view.joinsTileAt(piece.cell, sideOf(port))) {
        spot.width = std::min(spot.width, m_view.kindAt(m_view.beyond(piece.cell, sideOf(port)))->width);
    }
    return spot;
}

RoadSpot TileRoads::nearest(const RoadEdge& edge, const Vec3& point) const {
    RoadSpot best = nearestOnPlainLine(edge, point);
    const std::vector<Vec3> bends = bendsOf(edge);
    for (std::size_t index = 1; index < bends.size(); ++index) {
        const Vec3 place = nearestOnSegment(bends[index - 1], bends[index], point);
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
        std::vector<Vec3> gates{bends.front()};
        for (const Vec3& point : bends) {
            if (std::min(flatDistance(point, gates.back()), flatDistance(point, bends.back())) >= cellSize / 6) {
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
    for (const int level : {best.piece.cell.level, best.piece.cell.level - 1}) {
        const Cell cell{best.piece.cell.x, best.piece.cell.z, level};
        const double heightAbove = point.y - m_view.roadHeightAt(cell, point);
        if (m_view.openingsAt(cell).count() > 0 && isOnRoad(heightAbove) && std::abs(heightAbove) < best.miss) {
            best = {{cell}, std::abs(heightAbove)};
        }
    }
    return best;
}

std::optional<TileEdge> TileRoads::tileEdgeAt(const RoadPiece& piece, Port port) const {
    return m_view.edgeOf(piece.cell, sideOf(port));
}

std::optional<RoadEntry> TileRoads::entryAt(const TileEdge& edge) const {
    // The crest of a slope is on the level below its edge.
    for (const Cell& cell : {edge.cell, Cell{edge.cell.x, edge.cell.z, edge.cell.level - 1}}) {
        if (m_view.openingsAt(cell).has(edge.side) && m_view.edgeOf(cell, edge.side) == edge) {
            return RoadEntry{{cell}, portOn(edge.side)};
        }
    }
    return std::nullopt;
}

std::vector<Vec3> TileRoads::bendsOf(const RoadEdge& edge) const {
    const Cell& cell = edge.entry.piece.cell;
    const TileKind* kind = m_view.kindAt(cell);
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
