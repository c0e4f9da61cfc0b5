#pragma once

#include "core/geometry/vec.h"

#include <array>

namespace chicane {

/// One-sided: its corners run anticlockwise when seen from outside the solid.
struct Triangle {
    std::array<Vec3, 3> corners;
    Vec3 normal;

    static Triangle through(const Vec3& a, const Vec3& b, const Vec3& c) {
        return {{a, b, c}, unitOr(glm::cross(b - a, c - a), up)};
    }

    Box bounds() const {
        return {glm::min(corners[0], glm::min(corners[1], corners[2])),
                glm::max(corners[0], glm::max(corners[1], corners[2]))};
    }

    /// Whether a point lies over the triangle. The tolerance closes the cracks between neighbours.
    bool covers(const Vec3& point) const {
        const auto inside = [&](const Vec3& from, const Vec3& to) {
            return glm::dot(glm::cross(to - from, point - from), normal) >= -1e-7;
        };
        return inside(corners[0], corners[1]) && inside(corners[1], corners[2]) && inside(corners[2], corners[0]);
    }

    /// How many lengths of `direction` a ray travels to the front face; infinity if it misses within `limit`.
    double rayDistance(const Vec3& origin, const Vec3& direction, double limit) const {
        const double approach = -glm::dot(direction, normal);
        const double height = glm::dot(origin - corners[0], normal);
        if (approach <= 0 || height < 0 || height > limit * approach) {
            return infinity;
        }
        const double distance = height / approach;
        return covers(origin + direction * distance) ? distance : infinity;
    }

    Vec3 nearestPoint(const Vec3& point) const {
        if (covers(point)) {
            return point - normal * glm::dot(point - corners[0], normal);
        }
        Vec3 nearest = corners[0];
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3 candidate = nearestOnSegment(corners[edge], corners[(edge + 1) % 3], point);
            if (lengthSquared(candidate - point) < lengthSquared(nearest - point)) {
                nearest = candidate;
            }
        }
        return nearest;
    }
};

} // namespace chicane
