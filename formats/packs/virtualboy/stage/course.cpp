#include "formats/packs/virtualboy/stage/course.h"
#include <utility>

namespace chicane::vb {
namespace {

constexpr double stretchLength = cellSize / 4;
constexpr double shortestEdge = 0.5;
/// Things this far beyond the road's edge belong to it.
constexpr double vergeWidth = 24;

/// Mitred, so that the road keeps its width round a corner. It follows the longer edge where there is little turn.
Vec3 mitreAt(const Route& route, const RouteWaypoint& waypoint) {
    const RouteEdge& in = route.edges[waypoint.edgesIn.empty() ? waypoint.edgesOut[0] : waypoint.edgesIn[0]];
    const RouteEdge& out = route.edges[waypoint.edgesOut.empty() ? waypoint.edgesIn[0] : waypoint.edgesOut[0]];
    const double cosine = glm::dot(waypoint.gateNormal, unitOr(flat(out.direction), waypoint.gateNormal));
    if (cosine > 0.95 && std::abs(in.length - out.length) > 1) {
        return rightOf((in.length > out.length ? in : out).direction);
    }
    return rightOf(waypoint.gateNormal) / std::max(cosine, 0.5);
}

Vec3 sideAt(const Route& route, std::int32_t index, std::int32_t edge) {
    const RouteWaypoint& waypoint = route.waypoints[index];
    const bool isSideArm = edge != (route.edges[edge].from == index ? waypoint.edgesOut : waypoint.edgesIn).front();
    const Vec3 side =
        (isSideArm ? rightOf(route.edges[edge].direction) : mitreAt(route, waypoint)) * (waypoint.width / 2);
    const Vec3 normal = route.upAt(index);
    const double bank = -glm::dot(normal, rightOf(waypoint.gateNormal)) / std::max(normal.y, 0.5);
    return side + up * (bank * glm::dot(side, rightOf(waypoint.gateNormal)));
}

} // namespace

Course::Course(const Route& route)
    : m_isClosed(route.closed), m_spans(route.edges.size()), m_firstAndLast(route.edges.size(), {noIndex, noIndex}) {
    std::vector<bool> isMainWay(route.edges.size());
    for (const std::int32_t edge : measureEdges(route)) {
        isMainWay[edge] = true;
        addStretches(route, edge, true);
    }
    for (std::int32_t edge = 0; edge < std::ssize(route.edges) && stationCount() > 0; ++edge) {
        if (!isMainWay[edge]) {
            addStretches(route, edge, false);
        }
    }
    for (std::int32_t edge = 0; edge < std::ssize(route.edges); ++edge) {
        if (endOf(edge, 1) != noIndex) {
            m_stretches[endOf(edge, 1)].previous = stretchFrom(route, route.edges[edge].from, -1);
            m_stretches[endOf(edge, -1)].next = stretchFrom(route, route.edges[edge].to, 1);
        }
    }
    widenForDetours(route);
    if (!route.closed && stationCount() > 0) {
        addRunOff(0, -1);
        addRunOff(stationCount() - 1, 1);
    }
    for (int index = 0; index < std::ssize(m_stretches); ++index) {
        const Stretch& stretch = m_stretches[index];
        const Box reach = Box{stretch.middle(), stretch.middle()}.grown(stretch.halfWidth + stretchLength + vergeWidth);
        const Cell first = Cell::under(reach.min);
        const Cell last = Cell::under(reach.max);
        for (Cell cell = first; cell.z <= last.z; ++cell.z) {
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                m_footprint[cell].push_back(index);
            }
        }
    }
}

/// Returns the main way's edges. Each side arm is stretched or squeezed to fit between the places that it joins.
std::vector<std::int32_t> Course::measureEdges(const Route& route) {
    std::vector<std::optional<double>> distances(route.waypoints.size());
    const Route::Arms arms = route.arms();
    distances[0] = 0;
    for (const std::vector<std::int32_t>& arm : arms) {
        double length = 0;
        for (const std::int32_t edge : arm) {
            length += route.edges[edge].length;
        }
        const std::optional<double> end = distances[route.edges[arm.back()].to];
        double distance = distances[route.edges[arm.front()].from].value_or(0);
        double covered = end ? *end - distance : length;
        covered += covered <= 0 && route.closed ? route.length : 0;
        for (const std::int32_t edge : arm) {
            const double share = length > 0 ? route.edges[edge].length / length : 0;
            m_spans[edge] = {distance, distance + covered * share};
            distance = m_spans[edge].to;
            distances[route.edges[edge].to] = distances[route.edges[edge].to].value_or(distance);
        }
    }
    return arms.empty() ? std::vector<std::int32_t>{} : arms.front();
}

void Course::addStretches(const Route& route, std::int32_t index, bool isMainWay) {
    const RouteEdge& edge = route.edges[index];
    const RouteWaypoint& from = route.waypoints[edge.from];
    const RouteWaypoint& to = route.waypoints[edge.to];
    const Vec3 fromSide = sideAt(route, edge.from, index);
    const Vec3 toSide = sideAt(route, edge.to, index);
    const Span& span = m_spans[index];
    const double count = edge.length < shortestEdge ? 0 : std::max(1.0, std::round(edge.length / stretchLength));
    for (int piece = 0; piece < count; ++piece) {
        const double begin = piece / count;
        const double end = (piece + 1) / count;
        const double middle = (begin + end) / 2;
        const auto own = static_cast<int>(m_stretches.size());
        m_firstAndLast[index] = {own - piece, own};
        m_stretches.push_back({glm::mix(from.position, to.position, begin),
                               glm::mix(from.position, to.position, end),
                               glm::mix(fromSide, toSide, begin),
                               glm::mix(fromSide, toSide, end),
                               glm::mix(from.width, to.width, middle) / 2,
                               index,
                               isMainWay ? stationCount() : stationAt(glm::mix(span.from, span.to, middle)),
                               {glm::mix(span.from, span.to, begin), glm::mix(span.from, span.to, end)},
                               own + 1,
                               own - 1});
        if (isMainWay) {
            m_stationEnds.push_back(glm::mix(span.from, span.to, end));
        }
    }
}

int Course::stretchFrom(const Route& route, std::int32_t waypoint, int way, int depth) const {
    constexpr int mostShortEdges = 4;
    for (const std::int32_t index : way > 0 ? route.waypoints[waypoint].edgesOut : route.waypoints[waypoint].edgesIn) {
        const RouteEdge& edge = route.edges[index];
        int found = endOf(index, way);
        if (found == noIndex && edge.kind != EdgeKind::Teleport && depth < mostShortEdges) {
            found = stretchFrom(route, way > 0 ? edge.to : edge.from, way, depth + 1);
        }
        if (found != noIndex) {
            return found;
        }
    }
    return noIndex;
}

/// The road's edges are walls here. So where drivers have to leave the road to get round something, it takes that in.
void Course::widenForDetours(const Route& route) {
    constexpr double sampleSpacing = 8;
    constexpr double spareRoom = 12;
    constexpr int stretchesToEachSide = 2;
    std::vector<double> needed(m_stretches.size());
    for (std::int32_t edge = 0; edge < std::ssize(route.edges) && !route.line.empty(); ++edge) {
        const RouteEdge& own = route.edges[edge];
        const Vec3& from = route.waypoints[own.from].position;
        const Vec3& to = route.waypoints[own.to].position;
        const auto [first, last] = m_firstAndLast[edge];
        const auto need = [&, first = first, last = last](const Vec3& point) {
            const int index =
                std::min(last, first + static_cast<int>(nearestShare(from, to, point) * (last + 1 - first)));
            const double aside = std::abs(glm::dot(point - from, rightOf(own.direction)));
            for (const int way : {-1, 1}) {
                int near = aside > m_stretches[index].halfWidth ? index : noIndex;
                for (int count = 0; count <= stretchesToEachSide && near != noIndex; ++count) {
                    needed[near] = std::max(needed[near], aside + spareRoom);
                    near = m_stretches[near].onward(way);
                }
            }
        };
        Vec3 before = route.line[own.from].position;
        for (std::int32_t index = first == noIndex ? noIndex : own.firstLinePoint; index != noIndex;
             index = index < std::ssize(route.waypoints) ? noIndex : route.line[index].next) {
            const Vec3& point = route.line[index].position;
            const double samples = std::ceil(glm::distance(before, point) / sampleSpacing);
            for (int sample = 1; sample <= samples; ++sample) {
                need(glm::mix(before, point, sample / samples));
            }
            before = point;
        }
    }
    for (std::size_t index = 0; index < m_stretches.size(); ++index) {
        Stretch& stretch = m_stretches[index];
        for (const auto& [side, other] :
             {std::pair(&stretch.fromSide, stretch.previous), {&stretch.toSide, stretch.next}}) {
            const double width = std::max(needed[index], other == noIndex ? 0 : needed[other]);
            *side *= std::max(1.0, width / glm::length(flat(*side)));
        }
        stretch.halfWidth = std::max(stretch.halfWidth, needed[index]);
    }
}

/// Straight on from a stretch, with room for the grid or to pull up.
void Course::addRunOff(int index, int way) {
    constexpr int count = 3;
    for (int added = 0; added < count && m_stretches[index].onward(way) == noIndex; ++added) {
        Stretch& last = m_stretches[index];
        Stretch more = last;
        const auto own = static_cast<int>(m_stretches.size());
        const Vec3 step = last.heading() * stretchLength;
        if (way > 0) {
            more.from = std::exchange(more.to, last.to + step);
            more.fromSide = last.toSide;
            more.span = {last.span.to, last.span.to + stretchLength};
            std::tie(more.previous, last.next) = std::pair(index, own);
        } else {
            more.to = std::exchange(more.from, last.from - step);
            more.toSide = last.fromSide;
            more.span = {last.span.from - stretchLength, last.span.from};
            std::tie(more.next, last.previous) = std::pair(index, own);
        }
        m_stretches.push_back(more);
        index = own;
    }
}

int Course::stationAt(double distance) const {
    const double inLap = m_isClosed ? std::fmod(distance, m_stationEnds.back()) : distance;
    const auto station = std::ranges::upper_bound(m_stationEnds, inLap) - m_stationEnds.begin();
    return std::min(static_cast<int>(station), stationCount() - 1);
}

std::span<const int> Course::near(const Vec3& point) const {
    const auto found = m_footprint.find(Cell::under(point));
    return found == m_footprint.end() ? std::span<const int>{} : found->second;
}

const Stretch* Course::nearest(const Vec3& point) const {
    const std::span<const int> nearby = near(point);
    const auto distance = [&](int index) {
        return lengthSquared(nearestOnSegment(m_stretches[index].from, m_stretches[index].to, point) - point);
    };
    return nearby.empty() ? nullptr : &m_stretches[std::ranges::min(nearby, {}, distance)];
}

std::optional<int> Course::stationOfCut(const Vec3& place) const {
    std::optional<int> best;
    double least = cellSize;
    for (const int index : near(place)) {
        const double distance = glm::distance(m_stretches[index].cutPlace(), place);
        if (index < stationCount() && distance < least) {
            least = distance;
            best = index;
        }
    }
    return best;
}

} // namespace chicane::vb
