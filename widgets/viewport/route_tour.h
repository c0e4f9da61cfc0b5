#pragma once

#include "core/level/level.h"
#include "drawing/camera.h"

#include <vector>

namespace chicane {

/// A camera that flies along the racing line of the main way, and rolls with the road.
class RouteTour {
public:
    explicit RouteTour(const Level& level);

    void advance(double seconds) { m_distance += m_speed * seconds; }

    bool isOver() const { return m_stops.size() < 2 || m_distance >= m_stops.back().distance; }

    /// It must not be over.
    Camera camera(const QSizeF& pixels) const;

private:
    struct Stop {
        double distance;
        Vec3 position;
        Vec3 upward;
    };

    /// Smoothed over the stops round it.
    Stop at(double distance) const;

    std::vector<Stop> m_stops;
    double m_speed; ///< u/s
    double m_farDistance;
    double m_distance = 0;
};

} // namespace chicane
