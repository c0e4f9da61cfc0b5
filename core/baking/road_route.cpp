#include "core/baking/road_route.h"

#include "core/baking/road_map.h"

#include <map>
#include <set>

namespace chicane {
namespace {

/// A piece's road. A crossing has two, which do not meet.
using Lane = std::pair<RoadPiece, int>;

class RoadFollower {
public:
    explicit RoadFollower(const Baked& baked)
        : m_roads(baked), m_isCircuit(baked.track.race.mode == RaceMode::Circuit) {
        for (const Placement& goal :
             m_isCircuit ? std::vector<Placement>{} : baked.markersOf(goalOf(baked.track.race.mode))) {
            // A marker on the edge of a piece is in the one that leads up to it.
            m_goals.try_emplace(m_roads.pieceAt(goal.position, goal.forward * -0.5), goal.position);
        }
    }

    RouteGraph follow(const Placement& grid) {
        const RoadPiece piece = m_roads.pieceAt(grid.position + grid.forward * 0.5);
        const RoadStep start{piece, exitAlong(piece, grid.forward)};
        const RoadSpot edge = m_roads.edgeOf(piece, start.heading);
        addNode(grid.position, edge.width);
        m_visits[laneOf(start)] = {0, start.heading};
        const std::vector<RoadLeg> straightOn = m_roads.legsOf(start, grid.position);
        const bool hasPassage =
            !straightOn.empty() && straightOn[0].next && straightOn[0].next->piece.kind == RoadPiece::Kind::Passage;
        const std::optional<RoadStep> first = hasPassage ? straightOn[0].next : m_roads.beyond(piece, start.heading);
        if (!first) {
            link(0, addNode(edge.position, edge.width));
            return std::move(m_graph);
        }
        for (const Side side : allSides) {
            if (m_roads.openingsOf(piece).has(side)) {
                shareStartWith(side == start.heading ? *first : RoadStep{piece, opposite(side)});
            }
        }

        const auto isGoal = [&](const RoadStep& step) {
            return m_isCircuit ? returnsTo(start, step) : m_goals.contains(step.piece);
        };
        std::set<Lane> explored;
        std::vector<RoadStep> mainWay = search(*first, isGoal, explored);
        if (mainWay.empty()) {
            mainWay = {*first};
        }
        link(0, nodeEntering(mainWay.front()));
        addWay(mainWay, 0, static_cast<double>(mainWay.size()));
        endMainWay(mainWay.back(), start);
        // The list grows as arms bring junctions of their own.
        for (std::size_t next = 0; next < m_junctions.size();) {
            addArmsFrom(RoadStep(m_junctions[next++]));
        }
        return std::move(m_graph);
    }

private:
    struct Visit {
        double order; ///< Rises along every way, so an arm that rejoins at a higher one cannot make a loop.
        Side exit;
    };

    Lane laneOf(const RoadStep& step) const {
        return {step.piece, m_roads.openingsOf(step.piece).count() == 4 ? static_cast<int>(step.heading) % 2 : 0};
    }

    /// A grid in a bend leaves by the opening that it faces most nearly.
    Side exitAlong(const RoadPiece& piece, const Vec3& forward) const {
        const Openings openings = m_roads.openingsOf(piece);
        const auto alignment = [&](Side side) {
            return openings.has(side) ? glm::dot(m_roads.edgeOf(piece, side).direction, forward) : -2;
        };
        const Side best = std::ranges::max(allSides, {}, alignment);
        const bool isBend = openings.count() == 2 && !openings.has(opposite(best));
        return piece.kind == RoadPiece::Kind::Arc || alignment(best) > (isBend ? -0.1 : 0.1) ? best
                                                                                             : nearestSide(forward);
    }

    bool returnsTo(const RoadStep& start, const RoadStep& step) const {
        return laneOf(step) == laneOf(start) && step.heading != opposite(start.heading);
    }

    /// Two waypoints so near each other would make a link with no clear direction.
    bool isAtEntry(const RoadStep& step, const Vec3& position) const {
        constexpr double leastGap = 5;
        const RoadSpot entry = m_roads.entryOf(step);
        return std::abs(glm::dot(position - entry.position, entry.direction)) < leastGap;
    }

    void shareStartWith(const RoadStep& step) {
        if (isAtEntry(step, m_graph.nodes.front().position)) {
            m_entryNodes[step] = 0;
        }
    }

    /// Those that lead somewhere, straight on first.
    std::vector<RoadLeg> exitsOf(const RoadStep& step) const {
        std::vector<RoadLeg> legs = m_roads.legsOf(step);
        std::erase_if(legs, [](const RoadLeg& leg) { return !leg.next; });
        return legs;
    }

    /// Depth first, off the route so far. Returns the steps up to a goal, or else the longest way tried.
    template <typename IsGoal>
    std::vector<RoadStep> search(const RoadStep& first, IsGoal&& isGoal, std::set<Lane>& explored) const {
        struct Tried {
            RoadStep step;
            int parent;
            int depth;
        };
        std::vector<Tried> tried;
        std::vector<Tried> pending{{first, noIndex, 0}};
        int best = 0;
        while (!pending.empty()) {
            const Tried at = pending.back();
            pending.pop_back();
            const auto index = static_cast<int>(tried.size());
            if (isGoal(at.step)) {
                tried.push_back(at);
                best = index;
                break;
            }
            if (m_visits.contains(laneOf(at.step)) || !explored.insert(laneOf(at.step)).second) {
                continue;
            }
            tried.push_back(at);
            best = at.depth > tried[best].depth ? index : best;
            const std::vector<RoadLeg> exits = exitsOf(at.step);
            for (std::size_t left = exits.size(); left-- > 0;) {
                pending.push_back({*exits[left].next, index, at.depth + 1});
            }
        }
        std::vector<RoadStep> way;
        for (int index = best; !tried.empty() && index != noIndex; index = tried[index].parent) {
            way.push_back(tried[index].step);
        }
        std::ranges::reverse(way);
        return way;
    }

    int addNode(const Vec3& position, double width = roadWidth) {
        m_graph.nodes.push_back({position, width});
        return static_cast<int>(m_graph.nodes.size()) - 1;
    }

    /// The waypoint on the side of the cell through which the step enters.
    int nodeEntering(const RoadStep& step) {
        const auto [entry, isNew] = m_entryNodes.try_emplace(step, 0);
        if (isNew) {
            const RoadSpot spot = m_roads.entryOf(step);
            entry->second = addNode(spot.position, spot.width);
        }
        return entry->second;
    }

    void link(int from, int to) {
        if (from != to) {
            m_graph.nodes[from].next.push_back(to);
        }
    }

    void cross(const RoadLeg& leg) {
        int from = nodeEntering(leg.step);
        for (const Vec3& gate : m_roads.gatesWithin(leg)) {
            const int node = addNode(gate);
            link(std::exchange(from, node), node);
        }
        link(from, nodeEntering(*leg.next));
    }

    /// Crosses every piece of the way but its last.
    void addWay(const std::vector<RoadStep>& way, double fromOrder, double toOrder) {
        for (std::size_t index = 0; index + 1 < way.size(); ++index) {
            const std::vector<RoadLeg> exits = exitsOf(way[index]);
            const RoadLeg& leg = *std::ranges::find(exits, std::optional(way[index + 1]), &RoadLeg::next);
            const double share = static_cast<double>(index + 1) / static_cast<double>(way.size());
            m_visits[laneOf(way[index])] = {glm::mix(fromOrder, toOrder, share), leg.leaving};
            cross(leg);
            if (exits.size() > 1) {
                m_junctions.push_back(way[index]);
            }
        }
    }

    void endMainWay(const RoadStep& last, const RoadStep& start) {
        const int entry = nodeEntering(last);
        const auto goal = m_goals.find(last.piece);
        if (returnsTo(start, last)) {
            link(entry, 0);
        } else if (goal == m_goals.end()) {
            const Vec3 farEdge = m_roads.edgeOf(last.piece, last.heading).position;
            const Vec3 middle = m_roads.nearest({last, last.heading}, last.piece.cell.centre()).position;
            link(entry,
                 addNode(last.piece.kind == RoadPiece::Kind::Tile && last.arrivingBy == noIndex ? middle : farEdge));
        } else if (entry != 0 && isAtEntry(last, goal->second)) {
            m_graph.nodes[entry].position = goal->second;
        } else {
            link(entry, addNode(goal->second));
        }
    }

    void addArmsFrom(const RoadStep& junction) {
        const Visit here = m_visits.at(laneOf(junction));
        const auto rejoins = [&](const RoadStep& step) {
            const auto visit = m_visits.find(laneOf(step));
            return visit != m_visits.end() && visit->second.order > here.order &&
                   visit->second.exit != opposite(step.heading);
        };
        for (const RoadLeg& exit : exitsOf(junction)) {
            const bool taken = m_entryNodes.contains(*exit.next);
            const bool isWayIn = m_entryNodes.contains({junction.piece, opposite(exit.leaving)});
            if (taken || isWayIn) {
                continue;
            }
            std::set<Lane> explored;
            const std::vector<RoadStep> arm = search(*exit.next, rejoins, explored);
            if (arm.empty() || !rejoins(arm.back())) {
                continue;
            }
            const Visit merge = m_visits.at(laneOf(arm.back()));
            const std::vector<RoadLeg> onward = exitsOf(arm.back());
            const auto joining = std::ranges::find(onward, merge.exit, &RoadLeg::leaving);
            if (joining != onward.end() && m_entryNodes.contains(*joining->next)) {
                cross(exit);
                addWay(arm, here.order, merge.order);
                cross(*joining);
            }
        }
    }

    RoadMap m_roads;
    bool m_isCircuit;
    std::map<RoadPiece, Vec3> m_goals;
    RouteGraph m_graph;
    std::map<Lane, Visit> m_visits;
    std::map<RoadStep, int> m_entryNodes;
    std::vector<RoadStep> m_junctions;
};

} // namespace

MarkerKind goalOf(RaceMode mode) {
    if (mode == RaceMode::Circuit) {
        return MarkerKind::Grid;
    }
    return mode == RaceMode::Sprint ? MarkerKind::Finish : MarkerKind::Prize;
}

RouteGraph graphOfRoad(const Baked& baked, const Placement& grid) {
    return RoadFollower(baked).follow(grid);
}

} // namespace chicane
