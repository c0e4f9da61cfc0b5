#include "widgets/gestures/roll_handle.h"

#include "core/edits/objects/roll_edits.h"

namespace chicane {

RollHandle::RollHandle(const ArcRoad& road, std::size_t point)
    : m_road(road),
      m_point(point),
      m_frame(frameAt(road, point)),
      m_radius(road.points[point].width / 2 + 2 * shoulderWidth) {
    // Behind the point, so that from above it never hides that.
    m_frame.position -= m_frame.forward * 16.0;
}

std::optional<RollHandle> RollHandle::of(const Track& track, const Selection& selection) {
    const auto* road = selection.only<ArcRoad>(track);
    if (road == nullptr || !selection.point || !selection.morePoints.empty() ||
        *selection.point >= road->points.size() || road->pieceCount() == 0) {
        return std::nullopt;
    }
    return RollHandle(*road, *selection.point);
}

void RollHandle::mark(Overlay& overlay, bool isLit) const {
    constexpr QColor rollColour{110, 235, 235};
    Overlay::Line ring{{}, rollColour, 1.2, true};
    for (int degrees = 0; degrees <= 360; degrees += 10) {
        ring.points.push_back(
            m_frame.toWorld(Vec3{portable::cosDegrees(degrees), portable::sinDegrees(degrees), 0} * m_radius));
    }
    overlay.lines.push_back(std::move(ring));
    overlay.handles.push_back({knob(), Overlay::Knob::Round, isLit ? handleColour : rollColour, true});
    if (isLit) {
        overlay.labels.push_back({knob(), QString("Bank %1°").arg(m_road.points[m_point].bankDegrees), rollColour});
    }
}

std::unique_ptr<Gesture> RollHandle::press(Document& document, const Pointer& pressed) const {
    // Where it would move along the line of sight, it is pulled across the road instead.
    const bool isSeenEndOn = std::abs(glm::dot(m_frame.upward, glm::normalize(pressed.towardsViewer))) > 0.85;
    const Vec3 way = isSeenEndOn ? -m_frame.axes()[0] : m_frame.upward;
    return gesture("Bank Arc Road Point", [own = *this, &document, pressed, way, isSeenEndOn](const Pointer& at) {
        const double travel = (at.along(own.knob(), way) - pressed.along(own.knob(), way)) / own.m_radius;
        const double step = at.snapping.angle ? 5 : 1;
        ArcRoad road = own.m_road;
        if (double& bank = road.points[own.m_point].bankDegrees; at.dragged) {
            bank = std::round((bank + travel * (isSeenEndOn ? 90 : 180 / pi)) / step) * step + 0.0;
        }
        return putObject(document.track(), road);
    });
}

} // namespace chicane
