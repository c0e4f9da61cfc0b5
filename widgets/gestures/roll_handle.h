#pragma once

#include "widgets/gestures/tool.h"

#include <optional>

namespace chicane {

/// Banks the one point of an arc road that is selected. It stands off the road's left edge, on the ring that it turns
/// on.
class RollHandle {
public:
    static std::optional<RollHandle> of(const Track& track, const Selection& selection);

    Vec3 knob() const { return m_frame.toWorld({m_radius, 0, 0}); }

    void mark(Overlay& overlay, bool isLit) const;
    std::unique_ptr<Gesture> press(Document& document, const Pointer& pressed) const;

private:
    RollHandle(const ArcRoad& road, std::size_t point);

    ArcRoad m_road;
    std::size_t m_point;
    Placement m_frame;
    double m_radius;
};

} // namespace chicane
