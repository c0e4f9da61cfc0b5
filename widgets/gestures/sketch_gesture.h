#pragma once

#include "widgets/gestures/road_joint.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// A freehand stroke that becomes an arc road of a few clean arcs. Its ends join the roads that they lie on.
class SketchGesture final : public Gesture {
public:
    SketchGesture(Document& document, ArcRoad like, const Pointer& pressed);

    Result<Track> drag(const Pointer& pointer) override;
    std::optional<Selection> selection() const override { return Selection::of(refOf(m_like)); }
    void mark(Overlay& overlay) const override { overlay.lines.push_back({m_stroke, accentColour, 2}); }

private:
    const Document& m_document;
    ArcRoad m_like;
    std::optional<RoadJoint> m_start;
    double m_unsteadiness;
    std::vector<Vec3> m_stroke;
};

} // namespace chicane
