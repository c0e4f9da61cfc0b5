#include "core/edits/route/paving.h"

#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/level/level_queries.h"
#include "core/model/arc_path.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

/// Room for the grid before the start, and to stop after the finish.
constexpr double overrun = 70;

class Paver {
public:
    explicit Paver(const Level& level) : m_level(level), m_route(*level.route), m_isPending(m_route.edges.size()) {
        for (std::size_t edge = 0; edge < m_route.edges.size(); ++edge) {
            m_isPending[edge] = isBare(m_route.edges[edge]);
        }
    }

    std::vector<ArcRoad> roads() {
        std::vector<ArcRoad> all;
        for (std::vector<std::int32_t> arm : m_route.arms()) {
            const auto isPending = [&](std::int32_t edge) { return m_isPending[edge]; };
            const bool isLoop = m_route.edges[arm.front()].from == m_route.edges[arm.back()].to && arm.front() == 0;
            if (isLoop && std::ranges::all_of(arm, isPending)) {
                all.push_back(roadAlong(arm, true));
                continue;
            }
            if (isLoop) {
                std::ranges::rotate(arm, std::ranges::find_if_not(arm, isPending));
            }
            for (auto first = std::ranges::find_if(arm, isPending); first != arm.end();) {
                const auto end = std::find_if_not(first, arm.end(), isPending);
                all.push_back(roadAlong({first, end}, false));
                first = std::find_if(end, arm.end(), isPending);
            }
        }
        std::erase_if(all, [](const ArcRoad& road) { return !road.spec().sound(); });
        return all;
    }

private:
    static double widthAt(const RouteWaypoint& gate) {
        return std::clamp(gate.width, arcRoadWidthRange.least, arcRoadWidthRange.most);
    }

    static double halfDeckAt(const RouteWaypoint& gate) { return ArcStation{.width = widthAt(gate)}.halfDeckWidth(); }

    bool isBare(const RouteEdge& edge) const {
        const Vec3 middle = m_route.waypoints[edge.from].position + edge.direction * (edge.length / 2);
        const RayHit ground = castRay(m_level, middle + up * 8.0, -up, 16);
        const bool crossesTile = m_level.ground.clearanceOf(middle) < 8 && !isBareGround(m_level, Cell::under(middle));
        return edge.length >= 1 && edge.kind != EdgeKind::Beam && !crossesTile &&
               (!ground.found() || ground.surface == Surface::Grass);
    }

    static void addPoint(ArcRoad& road, const Vec3& position, const Vec3& direction, double width) {
        const RoadPoint point{{{tidied(position), tidied(direction)}}, width};
        if (road.points.empty() || glm::distance(road.points.back().position, position) > 1) {
            road.points.push_back(point);
        }
    }

    /// As gentle as keeps the waypoint well inside the road, and the links leave room for.
    void addCorner(ArcRoad& road, const RouteEdge& in, const RouteEdge& out) const {
        const RouteWaypoint& gate = m_route.waypoints[in.to];
        const double cosineOfHalf = std::sqrt(std::max(1e-6, (1 + glm::dot(in.direction, out.direction)) / 2));
        const double tangentOfHalf = std::sqrt(std::max(0.0, 1 - squared(cosineOfHalf))) / cosineOfHalf;
        const double gentlest = widthAt(gate) / 6 / std::max(1 / cosineOfHalf - 1, 1e-9);
        const double radius = std::max(gentlest, halfDeckAt(gate) + 2);
        const double reach = std::min({radius * tangentOfHalf, in.length / 2, out.length / 2});
        addPoint(road, gate.position - in.direction * reach, in.direction, widthAt(gate));
        addPoint(road, gate.position + out.direction * reach, out.direction, widthAt(gate));
    }

    void addAlong(ArcRoad& road, const RouteEdge& edge) const {
        const RouteWaypoint& from = m_route.waypoints[edge.from];
        const double pieces = std::ceil(edge.length / (0.9 * longestArcPiece));
        for (int piece = 1; piece < pieces; ++piece) {
            addPoint(road, from.position + edge.direction * (edge.length * piece / pieces), edge.direction,
                     glm::mix(widthAt(from), widthAt(m_route.waypoints[edge.to]), piece / pieces));
        }
    }

    /// An arm ends in the middle of the road that it leaves or joins, and so makes a junction.
    ArcRoad roadAlong(std::span<const std::int32_t> edges, bool isLoop) const {
        std::vector<const RouteEdge*> run;
        std::ranges::transform(edges, std::back_inserter(run), [&](std::int32_t edge) { return &m_route.edges[edge]; });
        ArcRoad road{.closed = isLoop};
        const auto addEnd = [&](const RouteEdge& edge, std::int32_t waypoint, double sense) {
            const RouteWaypoint& gate = m_route.waypoints[waypoint];
            const std::vector<std::int32_t>& ways = sense > 0 ? gate.edgesOut : gate.edgesIn;
            const bool endsRoute =
                (sense > 0 ? gate.edgesIn : gate.edgesOut).empty() && &m_route.edges[ways.front()] == &edge;
            addPoint(road, gate.position - edge.direction * (endsRoute ? sense * overrun : 0), edge.direction,
                     widthAt(gate));
        };
        if (!road.closed) {
            addEnd(*run.front(), run.front()->from, 1);
        }
        for (std::size_t index = 0; index < run.size(); ++index) {
            addAlong(road, *run[index]);
            if (road.closed || index + 1 < run.size()) {
                addCorner(road, *run[index], *run[(index + 1) % run.size()]);
            }
        }
        if (!road.closed) {
            addEnd(*run.back(), run.back()->to, -1);
        } else if (glm::distance(road.points.front().position, road.points.back().position) <= 1) {
            road.points.pop_back();
        }
        return road;
    }

    const Level& m_level;
    const Route& m_route;
    std::vector<bool> m_isPending;
};

} // namespace

Result<Track> layRoadAlongRoute(const Baked& baked, Random& random) {
    std::vector<ArcRoad> roads = Paver(baked.level).roads();
    if (roads.empty()) {
        return fail("No part of the route lacks a road");
    }
    Result<Track> track = baked.track;
    for (std::size_t index = 0; index < roads.size() && track; ++index) {
        roads[index].id = freshId(*track, random);
        track = putObject(std::move(*track), roads[index]);
    }
    return track;
}

} // namespace chicane
