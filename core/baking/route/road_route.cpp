#include "core/baking/route/road_route.h"

#include "core/baking/roads/road_graph.h"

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
        const RoadEdge start = m_roads.edgeAhead(grid);
        const RoadPiece& piece = start.entry.piece;
        const RoadSpot edge = m_roads.spotAt(piece, start.exit);
        if (piece.kind == RoadPiece::Kind::Arc) {
            addNode(m_roads.nearest(start, grid.position));
        } else {
            addNode(grid.position, edge.width);
        }
        m_visits[laneOf(start.entry)] = {0, start.exit};
        const std::optional<RoadEntry>& first = start.next;
        if (!first) {
            link(0, addNode(edge.position, edge.width));
            return std::move(m_graph);
        }
        for (Port port = 0; port < 4; ++port) {
            if (m_roads.portsOf(piece)[port]) {
                shareStartWith(port == start.exit ? *first : RoadEntry{piece, port});
            }
        }

        const auto isGoal = [&](const RoadEntry& step) {
            return m_isCircuit ? returnsTo(start, step) : m_goals.contains(step.piece);
        };
        std::set<Lane> explored;
        std::vector<RoadEntry> mainWay = search(*first, isGoal, explored);
        if (mainWay.empty()) {
            mainWay = {*first};
        }
        link(0, nodeEntering(mainWay.front()));
        const double length = distancesAlong(mainWay).back();
        addWay(mainWay, 0, length);
        m_lapLength = m_isCircuit && returnsTo(start, mainWay.back()) ? length + cellSize : infinity;
        m_grid = grid;
        endMainWay(mainWay.back(), start);
        if (m_lapLength < infinity && piece.kind == RoadPiece::Kind::Arc) {
            m_junctions.push_back(mainWay.back());
        }
        // The list grows as arms bring junctions of their own.
        for (std::size_t next = 0; next < m_junctions.size();) {
            addArmsFrom(RoadEntry(m_junctions[next++]));
        }
        return std::move(m_graph);
    }

private:
    struct Visit {
        double order; ///< How far round the lap it is. An arm is measured as the way beside it is.
        Port exit;
    };

    Lane laneOf(const RoadEntry& step) const {
        return {step.piece, m_roads.isCrossing(step.piece) ? step.port % 2 : 0};
    }

    /// How far ahead an arm rejoins, if it may. On a circuit it runs beside the shorter part of the lap, even if that
    /// has the start in it, so that no arm makes a little lap of its own.
    std::optional<double> leadOf(double from, double to) const {
        // With two equal halves, the start stays on both ways.
        const double half = m_lapLength / 2 + (to > from ? 1 : -1);
        const double lead = to > from ? to - from : to - from + m_lapLength;
        return lead < half ? std::optional(lead) : std::nullopt;
    }

    /// To each step of a way, from a cell before its first.
    std::vector<double> distancesAlong(const std::vector<RoadEntry>& way) const {
        std::vector<double> distances{cellSize};
        for (std::size_t index = 1; index < way.size(); ++index) {
            // A teleporter is no further for where it leads.
            const double stride =
                glm::distance(m_roads.spotOf(way[index - 1]).position, m_roads.spotOf(way[index]).position);
            const bool isArc = way[index - 1].piece.kind == RoadPiece::Kind::Arc;
            distances.push_back(distances.back() + (isArc ? std::max(1.0, stride) : cellSize));
        }
        return distances;
    }

    bool returnsTo(const RoadEdge& start, const RoadEntry& step) const {
        return laneOf(step) == laneOf(start.entry) && step.port != start.exit;
    }

    /// Two waypoints so near each other would make a link with no clear direction.
    bool isAtEntry(const RoadEntry& step, const Vec3& position) const {
        constexpr double leastGap = 5;
        const RoadSpot entry = m_roads.spotOf(step);
        return std::abs(glm::dot(position - entry.position, entry.direction)) < leastGap;
    }

    void shareStartWith(const RoadEntry& step) {
        if (isAtEntry(step, m_graph.nodes.front().position)) {
            m_gates[m_roads.nodeOf(step)] = 0;
        }
    }

    /// Those that lead somewhere, straight on first.
    std::vector<RoadEdge> exitsOf(const RoadEntry& step) const {
        std::vector<RoadEdge> legs = m_roads.edgesFrom(step);
        std::erase_if(legs, [](const RoadEdge& leg) { return !leg.next; });
        return legs;
    }

    /// Depth first, off the route so far. Returns the steps up to a goal, or else the longest way tried.
    template <typename IsGoal>
    std::vector<RoadEntry> search(const RoadEntry& first, IsGoal&& isGoal, std::set<Lane>& explored) const {
        struct Tried {
            RoadEntry step;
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
            const std::vector<RoadEdge> exits = exitsOf(at.step);
            for (std::size_t left = exits.size(); left-- > 0;) {
                pending.push_back({*exits[left].next, index, at.depth + 1});
            }
        }
        std::vector<RoadEntry> way;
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

    int addNode(const RoadSpot& spot) {
        m_graph.nodes.push_back({.position = spot.position,
                                 .width = spot.width,
                                 .course = spot.isFreeForm ? spot.direction : Vec3{0},
                                 .runOff = spot.runOff});
        return static_cast<int>(m_graph.nodes.size()) - 1;
    }

    /// The waypoint at the node through which the step enters its piece.
    int nodeEntering(const RoadEntry& step) {
        const auto [entry, isNew] = m_gates.try_emplace(m_roads.nodeOf(step), 0);
        if (isNew) {
            entry->second = addNode(m_roads.spotOf(step));
        }
        return entry->second;
    }

    void link(int from, int to) {
        constexpr double leastGap = 5;
        const RouteGraph::Node before = m_graph.nodes[from];
        const Vec3 after = m_graph.nodes[to].position;
        const double behind = -m_grid.toLocal(before.position).z;
        const double ahead = m_grid.toLocal(after).z;
        // A pit lane gets a gate in line with the start, so that the lap is as long by either arm.
        if (m_isBesideStart && behind > leastGap && ahead > leastGap) {
            const int line = addNode(glm::mix(before.position, after, behind / (behind + ahead)), before.width);
            m_graph.nodes[line].course = before.course == Vec3{0} ? before.course : unitOr(after - before.position, up);
            m_graph.nodes[std::exchange(from, line)].next.push_back(line);
        }
        if (from != to) {
            m_graph.nodes[from].next.push_back(to);
        }
    }

    void cross(const RoadEdge& leg) {
        int from = nodeEntering(leg.entry);
        for (const Vec3& gate : m_roads.gatesWithin(leg)) {
            const int node = addNode(gate);
            link(std::exchange(from, node), node);
        }
        link(from, nodeEntering(*leg.next));
    }

    /// Crosses every piece of the way but its last.
    void addWay(const std::vector<RoadEntry>& way, double fromOrder, double lead) {
        const std::vector<double> distances = distancesAlong(way);
        for (std::size_t index = 0; index + 1 < way.size(); ++index) {
            const std::vector<RoadEdge> exits = exitsOf(way[index]);
            const RoadEdge& leg = *std::ranges::find(exits, std::optional(way[index + 1]), &RoadEdge::next);
            const double order = fromOrder + lead * distances[index] / distances.back();
            m_visits[laneOf(way[index])] = {order < m_lapLength ? order : order - m_lapLength, leg.exit};
            cross(leg);
            if (exits.size() > 1) {
                m_junctions.push_back(way[index]);
            }
        }
    }

    void endMainWay(const RoadEntry& last, const RoadEdge& start) {
        const int entry = nodeEntering(last);
        const auto goal = m_goals.find(last.piece);
        if (returnsTo(start, last)) {
            link(entry, 0);
        } else if (goal == m_goals.end()) {
            link(entry, addNode(m_roads.lastPlaceFrom(last)));
        } else if (entry != 0 && isAtEntry(last, goal->second)) {
            m_graph.nodes[entry].position = goal->second;
        } else {
            link(entry, addNode(goal->second));
        }
    }

    void addArmsFrom(const RoadEntry& junction) {
        const Visit here = m_visits.at(laneOf(junction));
        const auto rejoins = [&](const RoadEntry& step) {
            const auto visit = m_visits.find(laneOf(step));
            return visit != m_visits.end() && leadOf(here.order, visit->second.order) &&
                   visit->second.exit != step.port;
        };
        for (const RoadEdge& exit : exitsOf(junction)) {
            if (m_gates.contains(m_roads.nodeOf(*exit.next))) {
                continue;
            }
            std::set<Lane> explored;
            const std::vector<RoadEntry> arm = search(*exit.next, rejoins, explored);
            if (arm.empty() || !rejoins(arm.back())) {
                continue;
            }
            const Visit merge = m_visits.at(laneOf(arm.back()));
            const std::vector<RoadEdge> onward = exitsOf(arm.back());
            const auto joining = std::ranges::find(onward, merge.exit, &RoadEdge::exit);
            if (joining != onward.end() && m_gates.contains(m_roads.nodeOf(*joining->next))) {
                m_isBesideStart = merge.order < here.order || here.order == 0;
                cross(exit);
                addWay(arm, here.order, leadOf(here.order, merge.order).value_or(0));
                cross(*joining);
            }
        }
    }

    RoadGraph m_roads;
    bool m_isCircuit;
    Placement m_grid;
    double m_lapLength = infinity; ///< Unless the main way is closed.
    bool m_isBesideStart = false;  ///< Of the arm that is being added.
    std::map<RoadPiece, Vec3> m_goals;
    RouteGraph m_graph;
    std::map<Lane, Visit> m_visits;
    std::map<NodeId, int> m_gates; ///< The route's waypoint at each node of the road that it passes.
    std::vector<RoadEntry> m_junctions;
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
