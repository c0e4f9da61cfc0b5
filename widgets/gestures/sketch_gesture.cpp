#include "widgets/gestures/sketch_gesture.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/roads/trace.h"

namespace chicane {

SketchGesture::SketchGesture(Document& document, ArcRoad like, const Pointer& pressed)
    : Gesture("Sketch Arc Road"),
      m_document(document),
      m_like(std::move(like)),
      m_start(RoadJoint::under(pressed, {})),
      m_unsteadiness(std::clamp(0.8 * pressed.reach, 6.0, 80.0)),
      m_stroke{m_start ? m_start->position() : pressed.floor()} {
    m_like.id = document.newId();
}

Result<Track> SketchGesture::drag(const Pointer& pointer) {
    constexpr double snapDegrees = 25;
    if (flatDistance(pointer.floor(), m_stroke.back()) > m_unsteadiness / 4) {
        m_stroke.push_back(pointer.floor());
    }
    std::optional<ArcRoad> road = sketchedRoad(m_like, m_stroke, roadWidth, m_unsteadiness);
    if (!road) {
        return fail("Drag along where the road is to go");
    }
    const std::array joints{m_start, RoadJoint::under(pointer, {})};
    for (const bool atFront : {true, false}) {
        if (const std::optional<RoadJoint>& joint = joints[atFront ? 0 : 1]; joint && !road->closed) {
            joint->join(*road, atFront, snapDegrees);
        }
    }
    return putArcRoad(m_document.track(), m_document.assets(), *road);
}

} // namespace chicane
