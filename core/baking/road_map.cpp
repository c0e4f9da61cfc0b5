#include "core/baking/road_map.h"

namespace chicane {
namespace {

using Kind = RoadPiece::Kind;

/// A point this far under or over a road's surface is still on it. The deck of the next level is higher.
constexpr double depthOnRoad = 4;
constexpr double heightOnRoad = levelHeight - depthOnRoad;
/// A passage has at least this much of a piece before its mouth and after its arrival, so that links have a direction.
constexpr double passageLead = 6;
constexpr double sameWayCosine = 0.7;

bool isOnRoad(double heightAbove) {
    return heightAbove >= -depthOnRoad && heightAbove < heightOnRoad;
}

double surfaceHeight(const ArcStation& station, const Vec3& point) {
    const Vec3 across = station.across();
    return station.position.y +
           across.y * glm::dot(flat(point - station.position), across) / lengthSquared(flat(across));
}

} // namespace

RoadMap::RoadMap(const Baked& baked) : m_baked(baked), m_view(baked.track.tiles, *baked.assets) {
    for (int arc = 0; arc < std::ssize(baked.arcs); ++arc) {
        const ArcRoad* road = baked.arcs[arc]->road();
        for (const bool atFront : {true, false}) {
            if (const std::optional<TileEdge> edge = road == nullptr ? std::nullopt : tileEdgeAt(*road, atFront)) {
                m_arcEnds.try_emplace(*edge, ArcEnd{arc, atFront});
            }
        }
    }
}

ArcStation RoadMap::stationNear(const RoadPiece& piece, const Vec3& point) const {
    const BakedArc& arc = *m_baked.arcs[piece.index];
    ArcStation nearest = arc.stations[arc.gates[piece.stretch]];
    for (std::size_t index = arc.gates[piece.stretch]; index < arc.gates[piece.stretch + 1]; ++index) {
        const ArcStation& from = arc.stations[index];
        const ArcStation& to = arc.stations[index + 1];
        const double share = nearestShare(flat(from.position), flat(to.position), flat(point));
        const Vec3 position = glm::mix(from.position, to.position, share);
        if (flatDistance(position, point) < flatDistance(nearest.position, point)) {
            nearest = {position, unitOr(glm::mix(from.tangent, to.tangent, share), from.tangent), 0,
                       glm::mix(from.width, to.width, share), glm::mix(from.bankDegrees, to.bankDegrees, share)};
        }
    }
    return nearest;
}

RoadPiece RoadMap::pieceAt(const Vec3& point) const {
    RoadPiece best{cellOfRoadAt(point)};
    double leastMiss = infinity;
    for (const int level : {best.cell.level, best.cell.level - 1}) {
        const Cell cell{best.cell.x, best.cell.z, level};
        const double heightAbove = point.y - m_view.roadHeightAt(cell, point);
        if (m_view.openingsAt(cell).count() > 0 && isOnRoad(heightAbove) && std::abs(heightAbove) < leastMiss) {
            leastMiss = std::abs(heightAbove);
            best = {cell};
        }
    }
    // Where an arc road lies over a tile, at about its height, the tile counts.
    leastMiss -= 1;
    for (int index = 0; index < std::ssize(m_baked.arcs); ++index) {
        const BakedArc& arc = *m_baked.arcs[index];
        for (int stretch = 0; stretch + 1 < std::ssize(arc.gates) && arc.bounds.contains(point); ++stretch) {
            const ArcStation& first = arc.stations[arc.gates[stretch]];
            if (flatDistance(first.position, point) > first.halfDeckWidth() + 2 * cellSize) {
                continue;
            }
            const RoadPiece piece{{}, Kind::Arc, index, stretch};
            const ArcStation station = stationNear(piece, point);
            const double ahead = std::abs(glm::dot(flat(point - station.position), station.tangent));
            const double heightAbove = point.y - surfaceHeight(station, point);
            const bool isOver = ahead < 1.5 && flatDistance(station.position, point) <= station.halfDeckWidth();
            if (isOver && isOnRoad(heightAbove) && std::abs(heightAbove) + ahead < leastMiss) {
                leastMiss = std::abs(heightAbove) + ahead;
                best = piece;
            }
        }
    }
    return best;
}

RoadPiece RoadMap::pieceAt(const Vec3& point, const Vec3& ahead) const {
    const RoadPiece piece = pieceAt(point + ahead);
    return openingsOf(piece).count() > 0 ? piece : pieceAt(point);
}

Openings RoadMap::openingsOf(const RoadPiece& piece) const {
    return piece.kind == Kind::Tile ? m_view.openingsAt(piece.cell) : Openings{Side::North, Side::South};
}

RoadStep RoadMap::stepOnto(const ArcEnd& end) const {
    const auto last = static_cast<int>(m_baked.arcs[end.arc]->gates.size()) - 2;
    return {{{}, Kind::Arc, end.arc, end.atFront ? 0 : last}, end.atFront ? Side::South : Side::North};
}

std::optional<RoadStep> RoadMap::beyondArc(const RoadPiece& piece, Side side) const {
    const BakedArc& arc = *m_baked.arcs[piece.index];
    const bool atFront = side == Side::North;
    if (const int next = piece.stretch + (atFront ? -1 : 1); next >= 0 && next + 1 < std::ssize(arc.gates)) {
        return RoadStep{{{}, Kind::Arc, piece.index, next}, side};
    }
    if (arc.road()->closed) {
        return stepOnto({piece.index, !atFront});
    }
    if (const std::optional<TileEdge> edge = tileEdgeAt(*arc.road(), atFront)) {
        // The crest of a slope is on the level below its edge.
        for (const Cell& cell : {edge->cell, Cell{edge->cell.x, edge->cell.z, edge->cell.level - 1}}) {
            if (m_view.openingsAt(cell).has(edge->side) && m_view.edgeOf(cell, edge->side) == edge) {
                return RoadStep{{cell}, opposite(edge->side)};
            }
        }
    }
    for (int index = 0; index < std::ssize(m_baked.arcs); ++index) {
        const ArcRoad* other = m_baked.arcs[index]->road();
        for (const bool otherFront : {true, false}) {
            if (other != nullptr && !other->closed &&
                endsMeet(endOf(*arc.road(), atFront), endOf(*other, otherFront))) {
                return stepOnto({index, otherFront});
            }
        }
    }
    return std::nullopt;
}

std::optional<RoadStep> RoadMap::beyond(const RoadPiece& piece, Side side) const {
    if (!openingsOf(piece).has(side)) {
        return std::nullopt;
    }
    if (piece.kind == Kind::Passage) {
        return passages().all[piece.index].onward;
    }
    if (piece.kind == Kind::Arc) {
        return beyondArc(piece, side);
    }
    if (m_view.isMetAt(piece.cell, side)) {
        return RoadStep{{m_view.beyond(piece.cell, side)}, side};
    }
    const std::optional<TileEdge> edge = m_view.edgeOf(piece.cell, side);
    const auto end = edge ? m_arcEnds.find(*edge) : m_arcEnds.end();
    return end == m_arcEnds.end() ? std::nullopt : std::optional(stepOnto(end->second));
}

std::vector<RoadLeg> RoadMap::legsThrough(const RoadPiece& piece) const {
    const Openings openings = openingsOf(piece);
    std::vector<RoadLeg> legs;
    for (const int turn : {0, 3, 1}) {
        for (const Side entering : allSides) {
            const Side leaving = turned(entering, turn);
            const bool enters = openings.has(opposite(entering));
            const bool isThrough = enters && openings.has(leaving) && (turn == 0 || openings.count() < 4);
            const bool isDeadEnd = openings.count() == 1 && turn == 0 && (enters || openings.has(leaving));
            if (isThrough || isDeadEnd) {
                legs.push_back({{piece, entering}, leaving, beyond(piece, leaving)});
            }
        }
    }
    return legs;
}

std::vector<RoadLeg> RoadMap::legsOf(const RoadStep& step, const std::optional<Vec3>& from) const {
    std::vector<RoadLeg> legs = legsThrough(step.piece);
    std::erase_if(legs, [&](const RoadLeg& leg) { return leg.step.heading != step.heading; });
    for (RoadLeg& leg : legs) {
        leg.step = step;
    }
    std::optional<RoadLeg> taken;
    double leastAhead = infinity;
    for (auto [entry, end] = passages().byMouth.equal_range(step.piece); entry != end; ++entry) {
        const RoadSpot& mouth = passages().all[entry->second].mouth;
        const double ahead = glm::dot(mouth.position - from.value_or(entryOf(step).position), mouth.direction);
        for (const RoadLeg& leg : legs) {
            if (ahead > 0 && ahead < leastAhead &&
                glm::dot(nearest(leg, mouth.position).direction, mouth.direction) > sameWayCosine) {
                leastAhead = ahead;
                taken = {step, leg.leaving, RoadStep{{{}, Kind::Passage, entry->second}, Side::South}};
            }
        }
    }
    if (!taken) {
        return legs;
    }
    // A teleporter spans the road, but a car can pass a beam by.
    const bool isTeleporter = passages().all[taken->next->piece.index].gates.empty();
    std::erase_if(legs, [&](const RoadLeg& leg) { return isTeleporter || !leg.next; });
    legs.insert(legs.begin(), *taken);
    return legs;
}

RoadSpot RoadMap::edgeOf(const RoadPiece& piece, Side side) const {
    if (piece.kind == Kind::Tile) {
        RoadSpot edge = nearestOnPlainLine({{piece, side}, side}, piece.cell.centre() + sideVector(side) * cellSize);
        // Where two widths meet, the wider road's cars must already be clear of the other's kerbs.
        if (m_view.joinsTileAt(piece.cell, side)) {
            edge.width = std::min(edge.width, m_view.kindAt(m_view.beyond(piece.cell, side))->width);
        }
        return edge;
    }
    const bool atFront = side == Side::North;
    if (piece.kind == Kind::Passage) {
        const Passage& passage = passages().all[piece.index];
        return atFront ? RoadSpot{passage.mouth.position, -passage.mouth.direction} : passage.arrival;
    }
    const BakedArc& arc = *m_baked.arcs[piece.index];
    const ArcStation& station = arc.stations[arc.gates[piece.stretch + (atFront ? 0 : 1)]];
    return {station.position, atFront ? -station.tangent : station.tangent, station.width};
}

RoadSpot RoadMap::entryOf(const RoadStep& step) const {
    if (step.arrivingBy != noIndex) {
        return passages().all[step.arrivingBy].arrival;
    }
    const RoadSpot edge = edgeOf(step.piece, opposite(step.heading));
    return {edge.position, 0.0 - edge.direction, edge.width};
}

std::vector<Vec3> RoadMap::gatesWithin(const RoadLeg& leg) const {
    // The middle of a quarter circle of radius 34 is this far from the cell's centre along each axis.
    constexpr double apexOffset = 10;
    if (leg.step.piece.kind == Kind::Passage) {
        return passages().all[leg.step.piece.index].gates;
    }
    const bool isPartial = leg.step.arrivingBy != noIndex || (leg.next && leg.next->piece.kind == Kind::Passage);
    if (const std::vector<Vec3> bends = bendsOf(leg); !bends.empty() && !isPartial) {
        std::vector<Vec3> gates{bends.front()};
        for (const Vec3& point : bends) {
            if (std::min(flatDistance(point, gates.back()), flatDistance(point, bends.back())) >= cellSize / 6) {
                gates.push_back(point);
            }
        }
        return {gates.begin() + 1, gates.end()};
    }
    if (!leg.turns() || isPartial) {
        return {};
    }
    return {leg.step.piece.cell.centre() + (sideVector(leg.leaving) - sideVector(leg.step.heading)) * apexOffset};
}

RoadSpot RoadMap::nearest(const RoadLeg& leg, const Vec3& point) const {
    const RoadPiece& piece = leg.step.piece;
    if (piece.kind == Kind::Passage) {
        return passages().all[piece.index].mouth;
    }
    if (piece.kind == Kind::Arc) {
        const ArcStation station = stationNear(piece, point);
        return {station.position, leg.leaving == Side::South ? station.tangent : -station.tangent, station.width};
    }
    RoadSpot best = nearestOnPlainLine(leg, point);
    const std::vector<Vec3> bends = bendsOf(leg);
    for (std::size_t index = 1; index < bends.size(); ++index) {
        const Vec3 place = nearestOnSegment(bends[index - 1], bends[index], point);
        if (index == 1 || flatDistance(place, point) < flatDistance(best.position, point)) {
            best = {place, unitOr(bends[index] - bends[index - 1], best.direction), best.width};
        }
    }
    return best;
}

std::vector<Vec3> RoadMap::bendsOf(const RoadLeg& leg) const {
    const Cell& cell = leg.step.piece.cell;
    const TileKind* kind = leg.step.piece.kind == Kind::Tile ? m_view.kindAt(cell) : nullptr;
    if (kind == nullptr || kind->bends.empty()) {
        return {};
    }
    std::vector<Vec3> line = kind->bends;
    for (Vec3& point : line) {
        point = m_baked.track.tiles.at(cell).placementIn(cell).toWorld(point);
    }
    if (glm::dot(line.back() - line.front(), sideVector(leg.leaving)) < 0) {
        std::ranges::reverse(line);
    }
    return line;
}

RoadSpot RoadMap::nearestOnPlainLine(const RoadLeg& leg, const Vec3& point) const {
    const RoadPiece& piece = leg.step.piece;
    const TileKind* kind = m_view.kindAt(piece.cell);
    const double width = kind == nullptr ? roadWidth : kind->width;
    const Vec3 centre = piece.cell.centre();
    const Vec3 in = sideVector(leg.step.heading);
    const Vec3 out = sideVector(leg.leaving);
    if (!leg.turns()) {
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

std::optional<RoadSpot> RoadMap::centreNear(const Vec3& point) const {
    std::optional<RoadSpot> best;
    for (const RoadLeg& leg : legsThrough(pieceAt(point))) {
        const RoadSpot spot = nearest(leg, point);
        if (!best || flatDistance(spot.position, point) < flatDistance(best->position, point) - 1e-9) {
            best = spot;
        }
    }
    return best;
}

std::optional<double> RoadMap::surfaceHeightAt(const Vec3& point) const {
    const RoadPiece piece = pieceAt(point);
    if (piece.kind == Kind::Arc) {
        return surfaceHeight(stationNear(piece, point), point);
    }
    const double height = m_view.roadHeightAt(piece.cell, point);
    return openingsOf(piece).count() > 0 && isOnRoad(point.y - height) ? std::optional(height) : std::nullopt;
}

void RoadMap::addPassage(Passages& found, const Placement& mouth, std::vector<Vec3> gates, const Placement& arrival,
                         double reach) const {
    const std::optional<RoadSpot> before = centreNear(mouth.toWorld({0, 0, -passageLead}));
    if (!before || std::abs(mouth.toLocal(before->position).x) > reach) {
        return;
    }
    const Vec3 after = arrival.toWorld({0, 0, passageLead});
    const auto alignment = [&](const RoadLeg& leg) { return glm::dot(nearest(leg, after).direction, arrival.forward); };
    const std::vector<RoadLeg> legs = legsThrough(pieceAt(after));
    const auto onward = std::ranges::max_element(legs, {}, alignment);
    if (onward == legs.end() || alignment(*onward) < sameWayCosine) {
        return;
    }
    const auto index = static_cast<int>(found.all.size());
    const auto spotAt = [&](const Placement& end) {
        return RoadSpot{{end.position.x, surfaceHeightAt(end.position).value_or(end.position.y), end.position.z},
                        end.forward};
    };
    found.all.push_back(
        {spotAt(mouth), std::move(gates), spotAt(arrival), {onward->step.piece, onward->step.heading, index}});
    found.byMouth.emplace(pieceAt(mouth.toWorld({0, 0, -passageLead})), index);
}

void RoadMap::addBeamPassage(Passages& found, const BeamPath& beam) const {
    const auto endAt = [&](const ChainPoint& point) {
        return Placement{point.position - up * beamRideHeight, unitOr(flat(point.velocity), {0, 0, 1})};
    };
    const Placement mouth = endAt(beam.spec().points.front());
    const Placement arrival = endAt(beam.spec().points.back());
    if (beam.spec().closed || !surfaceHeightAt(mouth.position) || !surfaceHeightAt(arrival.position)) {
        return;
    }
    std::vector<Vec3> gates;
    for (const double place : beam.places(cellSize / 2, 1)) {
        gates.push_back(beam.frameAt(place).position - up * beamRideHeight);
    }
    // A beam that keeps to the road leaves the route as it is.
    if (!std::ranges::all_of(gates, [&](const Vec3& gate) { return surfaceHeightAt(gate).has_value(); })) {
        addPassage(found, mouth, {gates.begin() + 1, gates.end() - 1}, arrival, beam.spec().radius);
    }
}

const RoadMap::Passages& RoadMap::passages() const {
    if (!m_passages) {
        Passages found;
        for (const Teleporter& teleporter : m_baked.track.teleporters) {
            for (std::size_t gate = 0; gate < (teleporter.twoWay ? 2 : 1); ++gate) {
                const auto [from, to] = teleporter.leapFrom(gate);
                addPassage(found, from, {}, to, teleporter.width / 2);
            }
        }
        for (const auto& beam : m_baked.level.beams) {
            addBeamPassage(found, *beam);
        }
        m_passages = std::move(found);
    }
    return *m_passages;
}

} // namespace chicane
