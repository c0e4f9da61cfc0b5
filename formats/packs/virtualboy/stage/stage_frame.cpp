#include "formats/packs/virtualboy/stage/stage_frame.h"

#include "core/geometry/placement.h"

namespace chicane::vb {

StageFrame::StageFrame(const Route& route) {
    // The camera needs room above the road too.
    constexpr Vec3 margin{stageMargin, 224, stageMargin};
    Box bounds;
    for (const RouteWaypoint& waypoint : route.waypoints) {
        bounds.include(Box{waypoint.position, waypoint.position}.grown(waypoint.width / 2));
    }
    if (!bounds.empty()) {
        m_origin = glm::round(Vec3{-bounds.min.x, bounds.max.y, bounds.max.z} + margin);
        m_size = glm::ceil(bounds.size() + margin * 2.0);
    }
}

int StageFrame::yawOf(const Vec3& direction, int steps) {
    return static_cast<int>(std::round(headingDegrees(turned(direction)) * steps / 360)) % steps;
}

} // namespace chicane::vb
