#pragma once

#include "core/geometry/vec.h"

#include <array>
#include <span>
#include <utility>

namespace chicane {

/// The part of a triangle that is inside a box. It allocates nothing.
class ClippedTriangle {
public:
    ClippedTriangle(const std::array<Vec3, 3>& triangle, const Box& box)
        : m_corners{triangle[0], triangle[1], triangle[2]} {
        for (const int axis : {1, 0, 2}) {
            cut(axis, box.min[axis], 1);
            cut(axis, box.max[axis], -1);
        }
    }

    /// None if no part of it is inside.
    std::span<const Vec3> corners() const { return {m_corners.data(), m_count}; }

private:
    /// Each of the box's faces adds one at most.
    using Corners = std::array<Vec3, 9>;

    void cut(int axis, double limit, double inwards) {
        const Corners before = m_corners;
        const std::size_t count = std::exchange(m_count, 0);
        const auto keep = [&](const Vec3& corner) {
            if (m_count < m_corners.size()) {
                m_corners[m_count++] = corner;
            }
        };
        for (std::size_t index = 0; index < count; ++index) {
            const Vec3& from = before[index];
            const Vec3& to = before[(index + 1) % count];
            const double fromDepth = (from[axis] - limit) * inwards;
            const double toDepth = (to[axis] - limit) * inwards;
            if (fromDepth >= 0) {
                keep(from);
            }
            if ((fromDepth >= 0) != (toDepth >= 0)) {
                keep(glm::mix(from, to, fromDepth / (fromDepth - toDepth)));
            }
        }
    }

    Corners m_corners;
    std::size_t m_count = 3;
};

} // namespace chicane
