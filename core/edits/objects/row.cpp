#include "core/edits/objects/row.h"

#include "core/baking/route/barriers.h"
#include "core/edits/objects/motion.h"
#include "core/model/limits.h"

namespace chicane {

void Guide::add(const Vec3& point, const Vec3& normal, bool isJump) {
    m_distances.push_back(m_points.empty() ? 0
                                           : m_distances.back() + (isJump ? 0 : glm::distance(m_points.back(), point)));
    m_points.push_back(point);
    m_normals.push_back(normal);
}

std::optional<Guide> Guide::ofRoute(const Level& level, const Vec3& near, bool isRacingLine) {
    const Route& route = *level.route;
    if (route.empty() || route.line.empty()) {
        return std::nullopt;
    }
    const Route::Arms arms = route.arms();
    const std::int32_t nearest = route.nearestEdge(near);
    const auto arm =
        std::ranges::find_if(arms, [&](const auto& edges) { return std::ranges::count(edges, nearest) > 0; });
    if (arm == arms.end()) {
        return std::nullopt;
    }
    Guide guide;
    const auto addPoint = [&](std::int32_t index, const RouteEdge& edge) {
        const LinePoint& point = route.line[index];
        const Vec3 middle =
            nearestOnSegment(route.waypoints[edge.from].position, route.waypoints[edge.to].position, point.position);
        Vec3 place = isRacingLine ? point.position : middle;
        // The route runs straight from gate to gate, and the road does not.
        if (const RayHit floor = floorUnder(level, place); floor.found() && !point.carried) {
            place.y -= floor.distance;
        }
        guide.add(place, point.groundNormal, edge.kind == EdgeKind::Teleport);
    };
    addPoint(route.edges[arm->front()].from, route.edges[arm->front()]);
    for (const std::int32_t index : *arm) {
        const RouteEdge& edge = route.edges[index];
        for (std::int32_t point = edge.firstLinePoint;
             point >= std::ssize(route.waypoints) && edge.kind != EdgeKind::Teleport; point = route.line[point].next) {
            addPoint(point, edge);
        }
        addPoint(edge.to, edge);
    }
    guide.m_isLoop = route.edges[arm->front()].from == route.edges[arm->back()].to;
    return guide;
}

std::optional<Guide> Guide::ofChain(const Track& track, const Vec3& near, double reach) {
    std::optional<Guide> nearest;
    forEachChain(track, [&]<typename Object>(const Object& chain) {
        const BeamSpec spec = chain.spec();
        if (!spec.sound()) {
            return;
        }
        Guide guide;
        guide.m_isLoop = chain.closed;
        if constexpr (std::is_same_v<Object, ArcRoad>) {
            for (const ArcStation& station : stationsOf(chain)) {
                guide.add(station.position, glm::normalize(glm::cross(station.across(), station.tangent)));
            }
        } else {
            const BeamPath path(spec);
            for (const double place : path.places(4, 8)) {
                // A car in a beam rides under its middle.
                guide.add(path.frameAt(place).position - up * (std::is_same_v<Object, Beam> ? beamRideHeight : 0), up);
            }
        }
        if (const double distance = flatDistance(guide.at(guide.distanceOf(near)).position, near); distance < reach) {
            reach = distance;
            nearest = std::move(guide);
        }
    });
    return nearest;
}

Guide Guide::straight(const Vec3& from, const Vec3& to) {
    Guide guide;
    guide.add(from, up);
    guide.add(to, up);
    return guide;
}

double Guide::distanceOf(const Vec3& point, std::optional<double> previous) const {
    double least = infinity;
    double found = 0;
    for (std::size_t index = 1; index < m_points.size(); ++index) {
        const double share = nearestShare(flat(m_points[index - 1]), flat(m_points[index]), flat(point));
        const Vec3 place = glm::mix(m_points[index - 1], m_points[index], share);
        double distance = glm::mix(m_distances[index - 1], m_distances[index], share);
        if (previous && m_isLoop) {
            distance += length() * std::round((*previous - distance) / length());
        }
        // Where the line crosses itself, a drag keeps to the way that it was on.
        constexpr double leapCost = 0.02;
        const double miss = flatDistance(place, point) +
                            (previous ? leapCost * std::abs(distance - *previous) : 0.1 * std::abs(place.y - point.y));
        if (miss < least && m_distances[index] > m_distances[index - 1]) {
            least = miss;
            found = distance;
        }
    }
    return found;
}

Placement Guide::at(double distance) const {
    if (m_isLoop) {
        distance -= length() * std::floor(distance / length());
    }
    const auto after = std::upper_bound(m_distances.begin() + 1, m_distances.end() - 1, distance);
    const auto index = static_cast<std::size_t>(after - m_distances.begin());
    const double span = m_distances[index] - m_distances[index - 1];
    const double share = span > 0 ? std::clamp((distance - m_distances[index - 1]) / span, 0.0, 1.0) : 0;
    return Placement::lyingOn(glm::mix(m_points[index - 1], m_points[index], share),
                              glm::normalize(glm::mix(m_normals[index - 1], m_normals[index], share)),
                              m_points[index] - m_points[index - 1]);
}

PlacedObject standingAt(PlacedObject object, const Placement& place) {
    const auto toTenths = [](double value) { return tidied(Vec3{std::round(value * 10) / 10}).x; };
    const Placement::Angles angles = place.angles();
    object.position = tidied(glm::round(place.position * 100.0) / 100.0);
    object.headingDegrees = toTenths(angles.heading);
    object.pitchDegrees = toTenths(angles.pitch);
    object.rollDegrees = toTenths(angles.roll);
    return object;
}

Result<Edited> layRow(Track track, const PlacedObject& like, const Guide& guide, double from, double to,
                      const RowSpec& row, Random& random) {
    const double span = std::clamp(to - from, -guide.length(), guide.length());
    const double wanted = row.count > 0 ? row.count : std::floor(std::abs(span) / row.spacing + 1e-9) + 1;
    if (wanted > mostInRow) {
        return fail("A row has at most {} objects: widen its spacing", mostInRow);
    }
    const int count = span == 0 ? 1 : static_cast<int>(wanted);
    const double stride = row.count > 1 ? span / (row.count - 1) : std::copysign(row.spacing, span);
    Edited laid{std::move(track)};
    for (int index = 0; index < count; ++index) {
        Placement place = guide.at(from + stride * index);
        place.position = place.toWorld({-row.aside, 0, 0});
        PlacedObject object = guide.length() > 0 ? standingAt(like, place) : like;
        object.id = freshId(laid.track, random);
        if (const Result<> valid = validate(object); !valid) {
            return failure(valid);
        }
        laid.selection.objects.insert(refOf(object));
        laid.track.objects.put(std::move(object));
    }
    return validateTotals(laid.track).map([&] { return std::move(laid); });
}

} // namespace chicane
