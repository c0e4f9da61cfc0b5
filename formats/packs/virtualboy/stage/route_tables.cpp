#include "formats/packs/virtualboy/stage/route_tables.h"

namespace chicane::vb {
namespace {

ChicanePoint directionOf(const Vec3& direction) {
    return pointOf(glm::round(StageFrame::turned(direction) * double{CHICANE_UNIT}));
}

unsigned short wholeUnits(double value) {
    return static_cast<unsigned short>(std::lround(value));
}

} // namespace

ChicanePoint pointOf(const Pixel& pixel) {
    return {pixel.x, pixel.y, pixel.z};
}

RouteTables::RouteTables(const Route& route, const Stage& stage) {
    for (std::int32_t index = 0; index < std::ssize(route.edges); ++index) {
        const RouteEdge& edge = route.edges[index];
        const Span& span = stage.course.spanOf(index);
        const std::vector<std::int32_t>& arrivals = route.waypoints[edge.to].edgesIn;
        const auto next = std::ranges::upper_bound(arrivals, index);
        m_links.push_back(
            {wholeUnits(edge.from), wholeUnits(edge.to), wholeUnits(next == arrivals.end() ? CHICANE_NONE : *next),
             edge.kind == EdgeKind::Teleport ? 0 : static_cast<int>(std::lround(std::max(1.0, edge.length))),
             directionOf(edge.direction), static_cast<int>(std::lround(span.from)),
             static_cast<int>(std::lround(span.to)), wholeUnits(edge.endsLap ? 1 : 0)});
    }
    for (std::int32_t index = 0; index < std::ssize(route.waypoints); ++index) {
        const RouteWaypoint& gate = route.waypoints[index];
        const bool isEnd = gate.edgesOut.empty();
        const double distance =
            isEnd ? stage.course.spanOf(gate.edgesIn.front()).to : stage.course.spanOf(gate.edgesOut.front()).from;
        m_points.push_back({pointOf(stage.frame.toPixels(gate.position)), directionOf(gate.gateNormal),
                            directionOf(route.upAt(index)), wholeUnits(gate.width), wholeUnits(gate.gateReach),
                            wholeUnits(stage.segmentOf(stage.course.stationAt(distance + 0.1))),
                            wholeUnits(isEnd ? 0 : gate.edgesOut.front()),
                            static_cast<unsigned short>(gate.edgesOut.size()),
                            wholeUnits(gate.edgesIn.empty() ? CHICANE_NONE : gate.edgesIn.front())});
    }
    for (const Segment& segment : stage.segments) {
        const long end = std::lround(stage.course.distanceAfter(segment.endStation - 1));
        m_segmentEnds.push_back(std::max(1, static_cast<int>(end)));
        for (const Line& line : segment.shortLines()) {
            if (line.wallHeight > 0) {
                m_walls.push_back({pointOf(stage.frame.toPixels(line.from)), pointOf(stage.frame.toPixels(line.to)),
                                   static_cast<int>(std::lround(line.wallHeight))});
            }
        }
        m_wallEnds.push_back(static_cast<int>(m_walls.size()));
    }
    m_route = {m_points.data(),
               m_links.data(),
               m_segmentEnds.data(),
               static_cast<unsigned short>(m_points.size()),
               static_cast<unsigned short>(m_links.size()),
               static_cast<unsigned short>(m_segmentEnds.size()),
               wholeUnits(route.finish),
               m_walls.data(),
               m_wallEnds.data()};
}

} // namespace chicane::vb
