#pragma once

#include "drawing/camera.h"

namespace chicane {

class Frustum {
public:
    explicit Frustum(const Camera& camera) : m_eye(camera.eye), m_far(camera.farDistance) {
        const Mat3 axes = camera.axes();
        const Vec2 half = camera.halfExtent();
        m_inwards = {axes[2] * half.x + axes[0], axes[2] * half.x - axes[0], axes[2] * half.y + axes[1],
                     axes[2] * half.y - axes[1]};
    }

    double distanceTo(const Box& box) const { return glm::distance(glm::clamp(m_eye, box.min, box.max), m_eye); }

    bool shows(const Box& box) const {
        const auto reachesInside = [&](const Vec3& inward) {
            return glm::dot(box.centre() - m_eye, inward) + glm::dot(box.size(), glm::abs(inward)) / 2 >= 0;
        };
        return distanceTo(box) < m_far && std::ranges::all_of(m_inwards, reachesInside);
    }

private:
    Vec3 m_eye;
    double m_far;
    std::array<Vec3, 4> m_inwards;
};

} // namespace chicane
