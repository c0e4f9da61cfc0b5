#include "core/baking/arcs/road_line.h"

namespace chicane {

RoadLine::RoadLine(std::vector<ArcStation> along, RoadPoint first, RoadPoint last)
    : from(std::move(first)), to(std::move(last)), stations(std::move(along)) {
    for (const ArcStation& station : stations) {
        const Vec3 half = station.across() * (station.width / 2);
        edges[0].push_back(station.position - half);
        edges[1].push_back(station.position + half);
        bounds.include(edges[0].back());
        bounds.include(edges[1].back());
    }
}

ArcStation RoadLine::at(double distance) const {
    const auto after =
        std::ranges::lower_bound(stations.begin() + 1, stations.end() - 1, distance, {}, &ArcStation::distance);
    const ArcStation& before = *(after - 1);
    return before.mixedWith(
        *after, std::clamp((distance - before.distance) / (after->distance - before.distance + 1e-12), 0.0, 1.0));
}

std::optional<ArcStation> RoadLine::abreastOf(const Vec3& point) const {
    const auto aheadOf = [&](const ArcStation& station) {
        return glm::dot(flat(point - station.position), station.tangent);
    };
    std::optional<ArcStation> nearest;
    // With some slack, so that a point on the line between two pieces is abreast of both.
    constexpr double slack = 1e-3;
    double before = aheadOf(stations.front());
    for (std::size_t index = 1; index < stations.size(); ++index) {
        const double after = aheadOf(stations[index]);
        if (before >= -slack && after <= slack) {
            const ArcStation station =
                stations[index - 1].mixedWith(stations[index], std::clamp(before / (before - after + 1e-12), 0.0, 1.0));
            if (!nearest || lengthSquared(station.position - point) < lengthSquared(nearest->position - point)) {
                nearest = station;
            }
        }
        before = after;
    }
    return nearest;
}

ArcStation RoadLine::nearestTo(const Vec3& point) const {
    const auto distance = [&](const ArcStation& station) { return lengthSquared(flat(station.position - point)); };
    return std::ranges::min({abreastOf(point).value_or(stations.front()), stations.front(), stations.back()}, {},
                            distance);
}

} // namespace chicane
