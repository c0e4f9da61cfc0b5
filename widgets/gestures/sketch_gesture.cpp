#include "widgets/gestures/sketch_gesture.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/roads/trace.h"
#include "core/edits/terrain/grading.h"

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
    // On terrain it gets its heights afterwards, and must not be cut into pieces by them.
    std::vector<Vec3> stroke = m_stroke;
    if (pointer.isOnTerrain() && pointer.level == 0) {
        std::ranges::transform(stroke, stroke.begin(), flat);
    }
    std::optional<ArcRoad> road = sketchedRoad(m_like, stroke, roadWidth, m_unsteadiness);
    if (!road) {
        return fail("Drag along where the road is to go");
    }
    const std::array joints{m_start, RoadJoint::under(pointer, {})};
    for (const bool atFront : {true, false}) {
        if (const std::optional<RoadJoint>& joint = joints[atFront ? 0 : 1]; joint && !road->closed) {
            joint->join(*road, atFront, snapDegrees);
        }
    }
    if (pointer.isOnTerrain() && pointer.level == 0) {
        road = Grader(m_document.track(), pointer.baked->level.ground)
                   .laid(*road, joints[0].has_value(), joints[1].has_value());
    }
    return putArcRoad(m_document.track(), m_document.assets(), *road);
}

} // namespace chicane
