#include "widgets/viewport/route_tour.h"

#include <algorithm>

namespace chicane {

RouteTour::RouteTour(const Level& level) : m_speed(1.2 * level.car.topSpeed), m_farDistance(level.theme->fogDistance) {
    constexpr double longestStride = 2 * cellSize;
    const std::vector<LinePoint>& line = level.route->line;
    for (std::int32_t index = line.empty() ? noIndex : 0; index != noIndex && m_stops.size() <= line.size();
         index = index == 0 && m_stops.size() > 1 ? noIndex : line[index].next) {
        // A teleporter takes little time.
        const double distance =
            m_stops.empty() ? 0
                            : m_stops.back().distance +
                                  std::min(glm::distance(m_stops.back().position, line[index].position), longestStride);
        m_stops.push_back({distance, line[index].position, line[index].upward()});
    }
}

RouteTour::Stop RouteTour::at(double distance) const {
    constexpr std::array offsets{-12.0, -6.0, 0.0, 6.0, 12.0};
    Stop sum{distance, Vec3{0}, Vec3{0}};
    for (const double offset : offsets) {
        const auto after =
            std::ranges::lower_bound(m_stops.begin() + 1, m_stops.end() - 1, distance + offset, {}, &Stop::distance);
        const Stop& before = *(after - 1);
        const double share = (distance + offset - before.distance) / (after->distance - before.distance + 1e-9);
        sum.position += glm::mix(before.position, after->position, share) / static_cast<double>(offsets.size());
        sum.upward += glm::mix(before.upward, after->upward, share);
    }
    return {distance, sum.position, unitOr(sum.upward, up)};
}

Camera RouteTour::camera(const QSizeF& pixels) const {
    const Stop here = at(m_distance);
    const Stop ahead = at(m_distance + 45);
    Camera camera;
    // Under a bridge of the next level.
    camera.eye = here.position + here.upward * 11.0;
    camera.target = ahead.position + ahead.upward * 7.0;
    camera.upward = here.upward;
    camera.fieldOfViewDegrees = 68;
    camera.farDistance = m_farDistance;
    camera.pixels = pixels;
    return camera;
}

} // namespace chicane
