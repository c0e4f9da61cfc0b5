#pragma once

#include "core/geometry/four.h"
#include "core/geometry/triangle.h"
#include "core/geometry/vector_code.h"

namespace chicane {

/// An oriented bounding box, laid out to test its three axes at once.
class TurnedBox {
public:
    TurnedBox() = default;
    TurnedBox(const Vec3& middle, const Mat3& axes, const Vec3& half)
        : m_middle(middle), m_half{half.x, half.y, half.z, half.z} {
        for (int axis = 0; axis < 4; ++axis) {
            m_axes.set(axis, axes[std::min(axis, 2)]);
        }
        const Vec3 reach = glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
        m_bounds = {middle - reach, middle + reach};
    }

    const Vec3& middle() const { return m_middle; }
    const Box& bounds() const { return m_bounds; }

    /// Whether it holds another, all the way along `travel`.
    bool contains(const Vec3 middle, const Mat3 axes, const Vec3 half, const Vec3 travel) const {
        const Vec3 offset = middle - m_middle + travel / 2.0;
        return isAtMostOnEachAxis([&](const Vec3& axis) {
            return std::abs(glm::dot(offset, axis)) + std::abs(glm::dot(travel, axis)) / 2 +
                   glm::dot(glm::abs(axis * axes), half);
        });
    }

    /// False only for a triangle that is clear of it.
    bool mayMeet(const Triangle& triangle) const {
        const Vec3 a = triangle.corners[0] - m_middle;
        const Vec3 b = triangle.corners[1] - m_middle;
        const Vec3 c = triangle.corners[2] - m_middle;
        const auto gapAlong = [&](const Vec3& axis) {
            const Vec3 heights{glm::dot(a, axis), glm::dot(b, axis), glm::dot(c, axis)};
            return glm::max(glm::min(heights.x, glm::min(heights.y, heights.z)),
                            -glm::max(heights.x, glm::max(heights.y, heights.z)));
        };
        const auto reachOf = [&](int axis) { return std::abs(glm::dot(triangle.normal, m_axes[axis])) * m_half[axis]; };
        return isAtMostOnEachAxis(gapAlong) &&
               std::abs(glm::dot(a, triangle.normal)) <= reachOf(0) + reachOf(1) + reachOf(2);
    }

private:
    /// Whether a length along each axis is within its half size there.
    bool isAtMostOnEachAxis(const auto& lengthAlong) const {
        Four excess;
        CHICANE_VECTOR_LOOP
        for (std::size_t axis = 0; axis < 4; ++axis) {
            excess[axis] = lengthAlong(m_axes[axis]) - m_half[axis];
        }
        return glm::max(excess[0], glm::max(excess[1], excess[2])) <= 0;
    }

    Vec3 m_middle{0};
    FourVectors m_axes{}; ///< The last is there twice, to fill the vector.
    Four m_half{};
    Box m_bounds;
};

} // namespace chicane
