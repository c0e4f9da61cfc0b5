#include "core/baking/road_route.h"

#include "core/model/road_lines.h"

#include <map>
#include <set>

namespace chicane {
namespace {

/// Entering a cell, travelling towards one of its sides.
struct Step {
    Cell cell;
    Side heading;

    Step through(Side exit) const { return {cell.neighbour(exit), exit}; }
    auto operator<=>(const Step&) const = default;
};

/// A cell's road. A crossing has two, which do not meet.
using Lane = std::pair<Cell, int>;

class RoadFollower {
public:
    RoadFollower(const Track& track, const Assets& assets, const std::vector<Placement>& goals)
        : m_view(track.tiles, assets), m_isCircuit(track.race.mode == RaceMode::Circuit) {
        for (const Placement& goal : m_isCircuit ? std::vector<Placement>{} : goals) {
            // A marker on the edge of a cell is in the one that leads up to it.
            const Cell before = cellOfRoadAt(goal.position - goal.forward * 0.5);
            m_goals.try_emplace(m_view.openingsAt(before).count() > 0 ? before : cellOfRoadAt(goal.position),
                                goal.position);
        }
    }

    RouteGraph follow(const Placement& grid) {
        const Cell startCell = cellOfRoadAt(grid.position + grid.forward * 0.5);
        const Step start{startCell, exitAlong(startCell, grid.forward)};
        m_graph.nodes.push_back({grid.position});
        m_visits[laneOf(start)] = {0, start.heading};
        if (!m_view.joinedOpeningsAt(startCell).has(start.heading)) {
            link(0, nodeEntering(start.through(start.heading)));
            return std::move(m_graph);
        }
        for (const Side side : allSides) {
            shareStartWith(side == start.heading ? start.through(side) : Step{startCell, opposite(side)});
        }

        const auto isGoal = [&](const Step& step) {
            return m_isCircuit ? returnsTo(start, step) : m_goals.contains(step.cell);
        };
        std::set<Lane> explored;
        const std::vector<Step> mainWay = search(start.through(start.heading), isGoal, explored);
        link(0, nodeEntering(mainWay.front()));
        addWay(mainWay, 0, static_cast<double>(mainWay.size()));
        endMainWay(mainWay.back(), start);
        // The list grows as arms bring junctions of their own.
        for (std::size_t next = 0; next < m_junctions.size();) {
            addArmsFrom(Step(m_junctions[next++]));
        }
        return std::move(m_graph);
    }

private:
    struct Visit {
        double order; ///< Rises along every way, so an arm that rejoins at a higher one cannot make a loop.
        Side exit;
    };

    Lane laneOf(const Step& step) const {
        return {step.cell, m_view.openingsAt(step.cell).count() == 4 ? static_cast<int>(step.heading) % 2 : 0};
    }

    /// A grid in a bend leaves by the opening that it faces most nearly.
    Side exitAlong(const Cell& cell, const Vec3& forward) const {
        const auto alignment = [&](Side side) {
            return m_view.openingsAt(cell).has(side) ? glm::dot(sideVector(side), forward) : -1;
        };
        const Side best = std::ranges::max(allSides, {}, alignment);
        const bool isBend = m_view.openingsAt(cell).count() == 2 && !m_view.openingsAt(cell).has(opposite(best));
        return alignment(best) > (isBend ? -0.1 : 0.1) ? best : nearestSide(forward);
    }

    bool returnsTo(const Step& start, const Step& step) const {
        return laneOf(step) == laneOf(start) && step.heading != opposite(start.heading);
    }

    static Vec3 entryOf(const Step& step) { return RoadLeg{step.cell, step.heading, step.heading}.entry().position; }

    /// Two waypoints so near each other would make a link with no clear direction.
    static bool isAtEntry(const Step& step, const Vec3& position) {
        constexpr double leastGap = 5;
        return std::abs(glm::dot(position - entryOf(step), sideVector(step.heading))) < leastGap;
    }

    void shareStartWith(const Step& step) {
        if (isAtEntry(step, m_graph.nodes.front().position)) {
            m_entryNodes[step] = 0;
        }
    }

    /// Straight on first.
    std::vector<Side> exitsOf(const Step& step) const {
        const Openings joined = m_view.joinedOpeningsAt(step.cell);
        const bool isCrossing = m_view.openingsAt(step.cell).count() == 4;
        std::vector<Side> exits;
        for (const int turn : {0, 3, 1}) {
            if (joined.has(turned(step.heading, turn)) && (turn == 0 || !isCrossing)) {
                exits.push_back(turned(step.heading, turn));
            }
        }
        return exits;
    }

    /// Depth first, off the route so far. Returns the steps up to a goal, or else the longest way tried.
    template <typename IsGoal>
    std::vector<Step> search(const Step& first, IsGoal&& isGoal, std::set<Lane>& explored) const {
        struct Tried {
            Step step;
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
            const std::vector<Side> exits = exitsOf(at.step);
            for (std::size_t left = exits.size(); left-- > 0;) {
                pending.push_back({at.step.through(exits[left]), index, at.depth + 1});
            }
        }
        std::vector<Step> way;
        for (int index = best; !tried.empty() && index != noIndex; index = tried[index].parent) {
            way.push_back(tried[index].step);
        }
        std::ranges::reverse(way);
        return way;
    }

    int addNode(const Vec3& position) {
        m_graph.nodes.push_back({position});
        return static_cast<int>(m_graph.nodes.size()) - 1;
    }

    /// The waypoint on the side of the cell through which the step enters.
    int nodeEntering(const Step& step) {
        const auto [entry, isNew] = m_entryNodes.try_emplace(step, 0);
        if (isNew) {
            entry->second = addNode(entryOf(step));
        }
        return entry->second;
    }

    void link(int from, int to) {
        if (from != to) {
            m_graph.nodes[from].next.push_back(to);
        }
    }

    void cross(const Step& step, Side exit) {
        int from = nodeEntering(step);
        if (exit != step.heading) {
            const int apex = addNode(RoadLeg{step.cell, step.heading, exit}.apex());
            link(from, apex);
            from = apex;
        }
        link(from, nodeEntering(step.through(exit)));
    }

    /// Crosses every cell of the way but its last.
    void addWay(const std::vector<Step>& way, double fromOrder, double toOrder) {
        for (std::size_t index = 0; index + 1 < way.size(); ++index) {
            const Side exit = way[index + 1].heading;
            const double share = static_cast<double>(index + 1) / static_cast<double>(way.size());
            m_visits[laneOf(way[index])] = {glm::mix(fromOrder, toOrder, share), exit};
            cross(way[index], exit);
            if (exitsOf(way[index]).size() > 1) {
                m_junctions.push_back(way[index]);
            }
        }
    }

    void endMainWay(const Step& last, const Step& start) {
        const int entry = nodeEntering(last);
        const auto goal = m_goals.find(last.cell);
        if (returnsTo(start, last)) {
            link(entry, 0);
        } else if (goal == m_goals.end()) {
            link(entry, addNode(last.cell.centre()));
        } else if (entry != 0 && isAtEntry(last, goal->second)) {
            m_graph.nodes[entry].position = goal->second;
        } else {
            link(entry, addNode(goal->second));
        }
    }

    void addArmsFrom(const Step& junction) {
        const Visit here = m_visits.at(laneOf(junction));
        const auto rejoins = [&](const Step& step) {
            const auto visit = m_visits.find(laneOf(step));
            return visit != m_visits.end() && visit->second.order > here.order &&
                   visit->second.exit != opposite(step.heading);
        };
        for (const Side exit : exitsOf(junction)) {
            const bool taken = m_entryNodes.contains(junction.through(exit));
            const bool isWayIn = m_entryNodes.contains({junction.cell, opposite(exit)});
            if (taken || isWayIn) {
                continue;
            }
            std::set<Lane> explored;
            const std::vector<Step> arm = search(junction.through(exit), rejoins, explored);
            if (!arm.empty() && rejoins(arm.back())) {
                const Visit merge = m_visits.at(laneOf(arm.back()));
                cross(junction, exit);
                addWay(arm, here.order, merge.order);
                cross(arm.back(), merge.exit);
            }
        }
    }

    TileView m_view;
    bool m_isCircuit;
    std::map<Cell, Vec3> m_goals;
    RouteGraph m_graph;
    std::map<Lane, Visit> m_visits;
    std::map<Step, int> m_entryNodes;
    std::vector<Step> m_junctions;
};

} // namespace

MarkerKind goalOf(RaceMode mode) {
    if (mode == RaceMode::Circuit) {
        return MarkerKind::Grid;
    }
    return mode == RaceMode::Sprint ? MarkerKind::Finish : MarkerKind::Prize;
}

RouteGraph graphOfRoad(const Track& track, const Assets& assets, const Placement& grid,
                       const std::vector<Placement>& goals) {
    return RoadFollower(track, assets, goals).follow(grid);
}

} // namespace chicane
