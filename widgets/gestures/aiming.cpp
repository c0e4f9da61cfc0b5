#include "widgets/gestures/aiming.h"

#include "core/edits/objects/motion.h"
#include "core/model/limits.h"
#include "widgets/gestures/object_marks.h"

namespace chicane {

double climbDegrees(const Vec3& direction) {
    return portable::atan2(direction.y, glm::length(flat(direction))) * 180 / pi;
}

Vec3 tilted(const Vec3& velocity, const Pointer& pressed, const Pointer& pointer) {
    constexpr double degreesPerReach = 6;
    const double step = pointer.snapping.angle ? 5 : 1;
    const double degrees =
        std::round((climbDegrees(velocity) + (pointer.screenHeight - pressed.screenHeight) * degreesPerReach) / step) *
        step;
    const Vec3 level = unitOr(flat(velocity), {0, 0, 1});
    return tidied((level * portable::cosDegrees(degrees) + up * portable::sinDegrees(degrees)) * glm::length(velocity));
}

Vec3 draggedVelocity(const BeamPoint& point, const Pointer& pointer) {
    const Vec3 reach = flat(pointer.atHeight(velocityHandleOf(point).y) - point.position);
    const double fastest = std::sqrt(std::max(0.0, squared(beamSpeedRange.most) - squared(point.velocity.y)));
    const double speed = std::min(std::round(glm::length(reach) / velocityHandleSeconds), fastest);
    return headingVector(pointer.snappedHeading(reach)) * speed + up * point.velocity.y;
}

Vec3 draggedVelocity(const WallPoint& point, const Pointer& pointer) {
    const double climb = unitOr(point.velocity, Vec3{0}).y;
    const Vec3 reach = pointer.atHeight(velocityHandleOf(point).y) - point.position;
    return headingVector(pointer.snappedHeading(reach)) * std::sqrt(std::max(0.0, 1 - squared(climb))) + up * climb;
}

} // namespace chicane
