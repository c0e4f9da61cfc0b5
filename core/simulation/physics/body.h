#pragma once

#include "core/geometry/vec.h"

namespace chicane {

inline constexpr int ticksPerSecond = 120;
inline constexpr double stepSeconds = 1.0 / ticksPerSecond;

struct Body {
    Vec3 position{0};
    Quat orientation{1, 0, 0, 0};
    Vec3 velocity{0};        ///< u/s
    Vec3 angularVelocity{0}; ///< rad/s, about world axes.

    Vec3 forward() const { return orientation * Vec3{0, 0, 1}; }
    Vec3 upward() const { return orientation * up; }
    /// Of the point at an offset from the middle.
    Vec3 velocityAt(const Vec3& arm) const { return velocity + glm::cross(angularVelocity, arm); }
};

/// A box-shaped body during one step, with what follows from its pose worked out once.
struct MovingBox {
    Body* body = nullptr;
    Vec3 halfSize;
    Mat3 axes;
    double inverseMass;
    Vec3 inverseInertia; ///< About its own axes.

    static MovingBox of(Body& body, const Vec3& halfSize, double mass) {
        const Vec3 squares = halfSize * halfSize;
        const Vec3 inertia = Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y} * (mass / 3);
        return {&body, halfSize, glm::mat3_cast(body.orientation), 1 / mass, 1.0 / inertia};
    }

    Vec3 toLocal(const Vec3& direction) const { return direction * axes; }
    Vec3 spinFrom(const Vec3& angularImpulse) const { return axes * (inverseInertia * toLocal(angularImpulse)); }
    /// Half the box's extent along a unit direction.
    double radiusAlong(const Vec3& direction) const { return glm::dot(glm::abs(toLocal(direction)), halfSize); }

    Box bounds() const {
        const Vec3 half =
            glm::abs(axes[0]) * halfSize.x + glm::abs(axes[1]) * halfSize.y + glm::abs(axes[2]) * halfSize.z;
        return {body->position - half, body->position + half};
    }

    Vec3 corner(int index) const {
        const Vec3 signs{(index & 1) != 0 ? 1 : -1, (index & 2) != 0 ? 1 : -1, (index & 4) != 0 ? 1 : -1};
        return body->position + axes * (signs * halfSize);
    }

    Vec3 nearestPoint(const Vec3& point) const {
        return body->position + axes * glm::clamp(toLocal(point - body->position), -halfSize, halfSize);
    }

    void applyImpulse(const Vec3& impulse, const Vec3& arm) const {
        body->velocity += impulse * inverseMass;
        body->angularVelocity += spinFrom(glm::cross(arm, impulse));
    }
};

struct BodyPose {
    Vec3 position;
    Quat orientation;
};

inline BodyPose poseAfter(const Body& body, double seconds) {
    const Quat spin{0, body.angularVelocity * (seconds / 2)};
    return {body.position + body.velocity * seconds, glm::normalize(body.orientation + spin * body.orientation)};
}

inline void moveBody(Body& body, double seconds) {
    const BodyPose moved = poseAfter(body, seconds);
    body.position = moved.position;
    body.orientation = moved.orientation;
}

} // namespace chicane
