#include "core/baking/road_route.h"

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
    RoadFollower(const Track& track, const Assets& assets)
        : m_tiles(track.tiles), m_view(track.tiles, assets), m_goal(goalOf(track.race.mode)) {}

    RouteGraph follow(const Placement& grid) {
        Cell startCell = Cell::under(grid.position);
        startCell.level = static_cast<int>(std::lround(grid.position.y / levelHeight));
        const Step start{startCell, nearestSide(grid.forward)};
        m_graph.nodes.push_back({grid.position});
        m_visits[laneOf(start)] = {0, start.heading};
        if (!m_view.joinedOpeningsAt(startCell).has(start.heading)) {
            link(0, nodeEntering(start.through(start.heading)));
            return std::move(m_graph);
        }

        const auto isGoal = [&](const Step& step) {
            return m_goal == MarkerKind::Grid ? step == start : goalMarkerIn(step.cell) != nullptr;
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

    const Marker* goalMarkerIn(const Cell& cell) const { return m_view.kindAt(cell)->marker(m_goal); }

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
            entry->second = addNode(step.cell.centre() - sideVector(step.heading) * (cellSize / 2));
        }
        return entry->second;
    }

    void link(int from, int to) { m_graph.nodes[from].next.push_back(to); }

    void cross(const Step& step, Side exit) {
        // The middle of a quarter circle of radius 34 is this far from the cell's centre along each axis.
        constexpr double apexOffset = 10;
        int from = nodeEntering(step);
        if (exit != step.heading) {
            const int apex = addNode(step.cell.centre() + (sideVector(exit) - sideVector(step.heading)) * apexOffset);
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
        if (last == start) {
            link(entry, 0);
        } else if (const Marker* goal = goalMarkerIn(last.cell)) {
            link(entry, addNode(m_tiles.at(last.cell).placementIn(last.cell).toWorld(goal->placement.position)));
        } else {
            link(entry, addNode(last.cell.centre()));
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

    const TileMap& m_tiles;
    TileView m_view;
    MarkerKind m_goal;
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

RouteGraph graphOfRoad(const Track& track, const Assets& assets, const Placement& grid) {
    return RoadFollower(track, assets).follow(grid);
}

} // namespace chicane
