#include "core/edits/route/route_repair.h"

#include "core/baking/roads/road_graph.h"
#include "core/baking/route/route_queries.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/model/titles.h"

#include <functional>

namespace chicane {
namespace {

/// How many sound waypoints a repair may give up, where they stand on what has become a side street.
constexpr std::size_t mostGivenUp = 48;

/// The waypoints that the road gives along a way, short of its two ends.
std::vector<RoadSpot> gatesAlong(const RoadGraph& roads, const std::vector<RoadEdge>& legs, const Vec3& from,
                                 const Vec3& to) {
    constexpr double leastGap = 12;
    std::vector<RoadSpot> gates;
    for (std::size_t index = 0; index < legs.size(); ++index) {
        const RoadEdge& leg = legs[index];
        const bool isLast = index + 1 == legs.size();
        for (const Vec3& gate : roads.gatesWithin(leg)) {
            const Vec3 along = roads.nearest(leg, gate).direction;
            if ((index > 0 || glm::dot(gate - from, along) > 0) && (!isLast || glm::dot(to - gate, along) > 0)) {
                gates.push_back({gate, along});
            }
        }
        if (!isLast) {
            gates.push_back(roads.exitOf(leg));
        }
    }
    std::erase_if(gates, [&](const RoadSpot& gate) {
        return std::min(glm::distance(gate.position, from), glm::distance(gate.position, to)) < leastGap;
    });
    return gates;
}

/// For each new gate, the old waypoint that moves there with all that was set on it: one that stands just there, or
/// one with a name or properties that has no nearer gate to go to.
std::vector<std::optional<Waypoint>> heirsAmong(const std::vector<RoadSpot>& spots, std::vector<Waypoint> dropped) {
    std::vector<Vec3> gates(spots.size());
    std::ranges::transform(spots, gates.begin(), &RoadSpot::position);
    std::vector<std::optional<Waypoint>> heirs(gates.size());
    const auto standsOnGate = [&](const Waypoint& old) { return std::ranges::count(gates, old.position) > 0; };
    std::ranges::stable_sort(dropped, {},
                             [&](const Waypoint& old) { return std::pair(old.tags.empty(), !standsOnGate(old)); });
    for (const Waypoint& old : dropped) {
        std::optional<std::size_t> nearest;
        for (std::size_t index = 0; index < gates.size(); ++index) {
            const bool isNearer =
                !nearest || glm::distance(gates[index], old.position) < glm::distance(gates[*nearest], old.position);
            nearest = !heirs[index] && isNearer ? index : nearest;
        }
        if (nearest && (!old.tags.empty() || gates[*nearest] == old.position)) {
            heirs[*nearest] = old;
        }
    }
    return heirs;
}

class Repair {
public:
    Repair(const Baked& baked, Random& random)
        : m_baked(baked), m_route(*baked.level.route), m_roads(baked), m_random(random), m_track(baked.track) {}

    const Track& track() const { return m_track; }

    bool isStray(std::int32_t edge) const {
        return whereOffRoad(m_route, m_roads, m_route.edges[edge]) ||
               std::ranges::count(m_baked.blockages, edge, &Blockage::edge) > 0;
    }

    /// Whether an earlier repair has left the edge as it was.
    bool stands(std::int32_t edge) const { return !m_replaced.contains(edge); }

    /// Replaces the edge, and those that run on from it either way as long as they must go too.
    Result<> replace(std::int32_t edge, const std::function<bool(std::int32_t)>& mustGo) {
        const Run before = runFrom(edge, false, mustGo);
        const Run after = runFrom(edge, true, mustGo);
        for (std::size_t givenUp = 0; givenUp <= mostGivenUp; ++givenUp) {
            for (std::size_t back = 0; back <= givenUp; ++back) {
                const std::size_t first = before.leastCount + back;
                const std::size_t last = after.leastCount + givenUp - back;
                if (first < before.edges.size() && last < after.edges.size() &&
                    bridge(before.edges, first, after.edges, last)) {
                    return validateTotals(m_track);
                }
            }
        }

        return fail("No road joins the route up round {}: paint one, or move the waypoints there by hand",
                    placeOf(m_route.waypoints[m_route.edges[edge].from].position));
    }

    Result<> moveEnd(const Vec3& end) {
        const std::int32_t lastEdge = m_route.waypoints[m_route.finish].edgesIn.front();
        Waypoint finish = *m_track.waypoints.find(idOf(m_route.finish));
        finish.position = end;
        const std::vector<std::int32_t> before = runFrom(lastEdge, false, [](std::int32_t) { return false; }).edges;
        for (std::size_t first = 0; first < before.size(); ++first) {
            const RoadStop from = stopAt(before[first], false);
            if (const std::vector<RoadEdge> legs = roadBetween(m_roads, from, {end}); !legs.empty()) {
                m_track.waypoints.put(finish);
                relink(before, first, {lastEdge}, 0, gatesAlong(m_roads, legs, from.position, end));
                return validateTotals(m_track);
            }
        }
        return fail("No road leads from the route to there");
    }

private:
    /// An edge, then those before or after it as far as the next fork, merge or start.
    struct Run {
        std::vector<std::int32_t> edges;
        std::size_t leastCount = 0; ///< How many after the first must go.
    };

    const std::string& idOf(std::int32_t waypoint) const { return m_baked.waypointIds[waypoint]; }

    Run runFrom(std::int32_t edge, bool forwards, const std::function<bool(std::int32_t)>& mustGo) const {
        Run run{{edge}};
        for (;;) {
            const std::int32_t index = forwards ? m_route.edges[edge].to : m_route.edges[edge].from;
            const RouteWaypoint& waypoint = m_route.waypoints[index];
            if (index == 0 || waypoint.edgesIn.size() != 1 || waypoint.edgesOut.size() != 1) {
                return run;
            }
            edge = forwards ? waypoint.edgesOut.front() : waypoint.edgesIn.front();
            if (!stands(edge)) {
                return run;
            }
            run.leastCount += run.leastCount + 1 == run.edges.size() && mustGo(edge) ? 1 : 0;
            run.edges.push_back(edge);
        }
    }

    /// An end of an edge, with the direction of the route beyond it, which stays.
    RoadStop stopAt(std::int32_t edge, bool atEnd) const {
        const RouteWaypoint& waypoint = m_route.waypoints[atEnd ? m_route.edges[edge].to : m_route.edges[edge].from];
        const std::vector<std::int32_t>& beyond = atEnd ? waypoint.edgesOut : waypoint.edgesIn;
        return {waypoint.position, m_route.edges[beyond.empty() ? edge : beyond.front()].direction};
    }

    /// Whether a way runs over a part of the route that is to stay, as one round by another arm of a fork would.
    bool retracesRoute(const std::vector<RoadEdge>& legs, const std::set<std::int32_t>& replaced) const {
        std::multimap<RoadPiece, RoadEdge> crossings;
        for (std::size_t index = 1; index + 2 < legs.size(); ++index) {
            crossings.emplace(legs[index].entry.piece, legs[index]);
        }
        std::size_t retraced = 0;
        for (std::int32_t index = 0; index < std::ssize(m_route.edges); ++index) {
            const RouteEdge& edge = m_route.edges[index];
            const Vec3 middle = m_route.waypoints[edge.from].position + edge.direction * (edge.length / 2);
            const auto runsAlong = [&](const auto& crossing) {
                return glm::dot(m_roads.nearest(crossing.second, middle).direction, edge.direction) > 0.7;
            };
            const auto [first, last] = crossings.equal_range(m_roads.pieceAt(middle));
            if (!replaced.contains(index) && std::any_of(first, last, runsAlong)) {
                ++retraced;
            }
        }
        return retraced > 1;
    }

    bool bridge(const std::vector<std::int32_t>& before, std::size_t first, const std::vector<std::int32_t>& after,
                std::size_t last) {
        const RoadStop from = stopAt(before[first], false);
        const RoadStop to = stopAt(after[last], true);
        const std::vector<RoadEdge> legs = roadBetween(m_roads, from, to);
        std::set<std::int32_t> replaced(before.begin(), before.begin() + first + 1);
        replaced.insert(after.begin(), after.begin() + last + 1);
        if (legs.empty() || retracesRoute(legs, replaced)) {
            return false;
        }
        relink(before, first, after, last, gatesAlong(m_roads, legs, from.position, to.position));
        return true;
    }

    void relink(const std::vector<std::int32_t>& before, std::size_t first, const std::vector<std::int32_t>& after,
                std::size_t last, const std::vector<RoadSpot>& gates) {
        m_replaced.insert(before.begin(), before.begin() + first + 1);
        m_replaced.insert(after.begin(), after.begin() + last + 1);
        std::vector<Waypoint> dropped;
        const auto drop = [&](std::int32_t waypoint) {
            dropped.push_back(*m_track.waypoints.find(idOf(waypoint)));
            m_track.waypoints.erase(idOf(waypoint));
        };
        for (std::size_t index = 0; index < first; ++index) {
            drop(m_route.edges[before[index]].from);
        }
        for (std::size_t index = 0; index < last; ++index) {
            drop(m_route.edges[after[index]].to);
        }
        std::string next = idOf(m_route.edges[after[last]].to);
        const std::vector<std::optional<Waypoint>> heirs = heirsAmong(gates, dropped);
        for (std::size_t index = gates.size(); index-- > 0;) {
            Waypoint gate =
                heirs[index] ? *heirs[index] : Waypoint{.id = freshId(m_track, m_random), .width = gates[index].width};
            gate.position = gates[index].position;
            gate.next = {std::exchange(next, gate.id)};
            m_track.waypoints.put(std::move(gate));
        }
        const RouteEdge& leaving = m_route.edges[before[first]];
        Waypoint from = *m_track.waypoints.find(idOf(leaving.from));
        std::ranges::replace(from.next, idOf(leaving.to), next);
        m_track.waypoints.put(std::move(from));
    }

    const Baked& m_baked;
    const Route& m_route;
    RoadGraph m_roads;
    Random& m_random;
    Track m_track;
    std::set<std::int32_t> m_replaced; ///< Edges of the old route.
};

using EdgeTest = std::function<bool(const Repair&, std::int32_t)>;

Result<Track> replaceEach(const Baked& baked, Random& random, const EdgeTest& isChosen, const EdgeTest& mustGo,
                          std::string_view ifNone) {
    Repair repair(baked, random);
    bool replacedAny = false;
    for (std::int32_t edge = 0; edge < std::ssize(baked.level.route->edges); ++edge) {
        if (repair.stands(edge) && isChosen(repair, edge)) {
            if (const Result<> replaced = repair.replace(edge, std::bind_front(mustGo, std::cref(repair))); !replaced) {
                return failure(replaced);
            }
            replacedAny = true;
        }
    }
    return replacedAny ? Result<Track>(repair.track()) : fail("{}", ifNone);
}

} // namespace

Result<Track> deriveStretch(const Baked& baked, const std::string& from, const std::string& to, Random& random) {
    const auto isChosen = [&](const Repair&, std::int32_t index) {
        const RouteEdge& edge = baked.level.route->edges[index];
        return baked.waypointIds[edge.from] == from && baked.waypointIds[edge.to] == to;
    };
    return replaceEach(baked, random, isChosen, &Repair::isStray, "That link is no longer part of the route");
}

Result<Track> deriveStrayStretches(const Baked& baked, Random& random) {
    return replaceEach(baked, random, &Repair::isStray, &Repair::isStray,
                       "The route is on the road all the way. To derive a stretch anyway, select its waypoints");
}

Result<Track> deriveAcross(const Baked& baked, const std::set<std::string>& ids, Random& random) {
    const auto touches = [&](const Repair&, std::int32_t index) {
        const RouteEdge& edge = baked.level.route->edges[index];
        return ids.contains(baked.waypointIds[edge.from]) || ids.contains(baked.waypointIds[edge.to]);
    };
    return replaceEach(baked, random, touches, touches, "The selected waypoints are not on the route");
}

Result<Track> deriveEnd(const Baked& baked, const Vec3& end, Random& random) {
    const Route& route = *baked.level.route;
    if (baked.track.waypoints.empty() || route.empty() || route.closed || route.finish == noIndex) {
        return fail("The route has no last waypoint");
    }
    Repair repair(baked, random);
    return repair.moveEnd(end).map([&] { return repair.track(); });
}

} // namespace chicane
