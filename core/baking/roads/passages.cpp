#include "core/baking/roads/passages.h"

#include "core/baking/roads/junctions.h"
#include "core/baking/roads/road_graph.h"

namespace chicane {

namespace {

/// A passage has at least this much of a piece before its mouth and after its arrival, so that links have a direction.
constexpr double passageLead = 6;
constexpr double sameWayCosine = 0.7;

} // namespace

Passages::Passages(const Baked& baked, const RoadGraph& roads) : m_roads(roads) {
    for (const Teleporter& teleporter : baked.track.teleporters) {
        for (std::size_t gate = 0; gate < (teleporter.twoWay ? 2 : 1); ++gate) {
            const auto [from, to] = teleporter.teleportFrom(gate);
            add(from, {}, to, teleporter.width / 2, true);
        }
    }
    for (const auto& beam : baked.level.beams) {
        add(*beam);
    }
    for (const Ramp& ramp : baked.track.ramps) {
        add(ramp);
    }
    for (const auto& [from, mouth, onto, arrival] : turningsOf(baked.arcs, roads)) {
        const auto index = static_cast<int>(m_all.size());
        m_all.push_back({mouth, {}, arrival, {onto.entry.piece, onto.entry.port, index}});
        m_turnings.emplace(from.entry.piece, std::pair(from, index));
    }
}

std::optional<RoadEdge> Passages::edgeAlong(const Vec3& point, const Vec3& direction) const {
    const auto alignment = [&](const RoadEdge& leg) {
        return glm::dot(m_roads.nearest(leg, point).direction, direction);
    };
    const std::vector<RoadEdge> legs = m_roads.edgesThrough(m_roads.pieceAt(point));
    const auto best = std::ranges::max_element(legs, {}, alignment);
    return best == legs.end() || alignment(*best) < sameWayCosine ? std::nullopt : std::optional(*best);
}

std::optional<Vec3> Passages::roadEndAfter(const Ramp& ramp) const {
    constexpr double longestRunOut = 1.5 * cellSize;
    const Placement frame = ramp.placement();
    for (std::optional<RoadEdge> edge = edgeAlong(ramp.position, frame.forward); edge;) {
        const RoadSpot exit = m_roads.exitOf(*edge);
        const Vec3 local = frame.toLocal(exit.position);
        if (local.z > ramp.length + longestRunOut || std::abs(local.x) > exit.width / 2 ||
            glm::dot(exit.direction, frame.forward) < sameWayCosine) {
            break;
        }
        if (!edge->next) {
            return exit.position;
        }
        const RoadEntry entry = *edge->next;
        const std::vector<RoadEdge> onward = m_roads.edgesThrough(entry.piece);
        const auto straightest = std::ranges::find(onward, entry, &RoadEdge::entry);
        edge = straightest == onward.end() ? std::nullopt : std::optional(*straightest);
    }
    return std::nullopt;
}

void Passages::add(const Ramp& ramp) {
    constexpr double stride = 4;
    const Placement frame = ramp.placement();
    const std::optional<Vec3> end = roadEndAfter(ramp);
    if (!end) {
        return;
    }
    const double gapStart = frame.toLocal(*end).z;
    for (int step = 1; gapStart + step * stride < ramp.length + longestJump; ++step) {
        // From the height of the lip downwards, since cars may land on a lower road.
        for (Vec3 point = frame.toWorld({0, ramp.height, gapStart + step * stride}); point.y > -levelHeight;
             point.y -= levelHeight / 2) {
            if (const auto landing = m_roads.surfaceHeightAt(point) ? edgeAlong(point, frame.forward) : std::nullopt) {
                const RoadSpot spot = m_roads.nearest(*landing, point);
                add(frame, {}, {spot.position, unitOr(flat(spot.direction), frame.forward)}, roadWidth / 2);
                return;
            }
        }
    }
}

void Passages::add(const Placement& mouth, std::vector<Vec3> gates, const Placement& arrival, double reach,
                   bool spansRoad) {
    const std::optional<RoadSpot> before = m_roads.centreNear(mouth.toWorld({0, 0, -passageLead}));
    if (!before || std::abs(mouth.toLocal(before->position).x) > reach) {
        return;
    }
    const std::optional<RoadEdge> onward = edgeAlong(arrival.toWorld({0, 0, passageLead}), arrival.forward);
    if (!onward) {
        return;
    }
    const auto index = static_cast<int>(m_all.size());
    const auto spotAt = [&](const Placement& end) {
        return RoadSpot{
            {end.position.x, m_roads.surfaceHeightAt(end.position).value_or(end.position.y), end.position.z},
            end.forward};
    };
    m_all.push_back({spotAt(mouth),
                     std::move(gates),
                     spotAt(arrival),
                     {onward->entry.piece, onward->entry.port, index},
                     spansRoad});
    m_byMouth.emplace(m_roads.pieceAt(mouth.toWorld({0, 0, -passageLead})), index);
}

void Passages::add(const BeamPath& beam) {
    const auto endAt = [&](const ChainPoint& point) {
        return Placement{point.position - up * beamRideHeight, unitOr(flat(point.velocity), {0, 0, 1})};
    };
    const Placement mouth = endAt(beam.spec().points.front());
    const Placement arrival = endAt(beam.spec().points.back());
    if (beam.spec().closed || !m_roads.surfaceHeightAt(mouth.position) || !m_roads.surfaceHeightAt(arrival.position)) {
        return;
    }
    std::vector<Vec3> gates;
    for (const double place : beam.places(cellSize / 2, 1)) {
        gates.push_back(beam.frameAt(place).position - up * beamRideHeight);
    }
    // A beam that keeps to the road leaves the route as it is.
    if (!std::ranges::all_of(gates, [&](const Vec3& gate) { return m_roads.surfaceHeightAt(gate).has_value(); })) {
        add(mouth, {gates.begin() + 1, gates.end() - 1}, arrival, beam.spec().radius);
    }
}

void Passages::divert(std::vector<RoadEdge>& edges, const std::optional<Vec3>& from) const {
    std::optional<RoadEdge> taken;
    double leastAhead = infinity;
    std::vector<RoadEdge> turnings;
    for (const RoadEdge& edge : edges) {
        for (auto [each, end] = m_turnings.equal_range(edge.entry.piece); each != end; ++each) {
            const auto& [left, index] = each->second;
            const RoadSpot& mouth = m_all[index].mouth;
            if (left.entry.port == edge.entry.port && left.exit == edge.exit &&
                glm::dot(mouth.position - from.value_or(m_roads.spotOf(edge.entry).position), mouth.direction) > 0) {
                turnings.push_back({edge.entry, edge.exit, RoadEntry{pieceOf(index), frontPort}});
            }
        }
        for (auto [each, end] = m_byMouth.equal_range(edge.entry.piece); each != end; ++each) {
            const RoadSpot& mouth = m_all[each->second].mouth;
            const double ahead =
                glm::dot(mouth.position - from.value_or(m_roads.spotOf(edge.entry).position), mouth.direction);
            if (ahead > 0 && ahead < leastAhead &&
                glm::dot(m_roads.nearest(edge, mouth.position).direction, mouth.direction) > sameWayCosine) {
                leastAhead = ahead;
                taken = {edge.entry, edge.exit, RoadEntry{pieceOf(each->second), frontPort}};
            }
        }
    }
    if (taken) {
        const bool spansRoad = m_all[taken->next->piece.index].spansRoad;
        std::erase_if(edges, [&](const RoadEdge& edge) { return spansRoad || !edge.next; });
        edges.insert(edges.begin(), *taken);
    }
    edges.insert(edges.end(), turnings.begin(), turnings.end());
}

} // namespace chicane
