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

    bool operator==(const Triangle&) const = default;

    /// Whether a point lies over the triangle.
    bool covers(const Vec3& point) const;
    /// How many lengths of `direction` a ray travels to the front face; infinity if it misses within `limit`.
    double rayDistance(const Vec3& origin, const Vec3& direction, double limit) const;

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

/// A triangle made ready for several rays in one direction, such as a car's four wheels.
class RayTarget {
public:
    RayTarget(const Triangle& triangle, const Vec3& direction)
        : m_triangle(triangle), m_direction(direction), m_approach(-glm::dot(direction, triangle.normal)) {
        for (int edge = 0; edge < 3; ++edge) {
            m_inwards[edge] = glm::cross(triangle.normal, triangle.corners[(edge + 1) % 3] - triangle.corners[edge]);
        }
    }

    bool covers(const Vec3& point) const {
        return inside(point, 0) >= -crack && inside(point, 1) >= -crack && inside(point, 2) >= -crack;
    }

    /// Whether all of a ball lies beyond one of its edges.
    bool isClearOf(const Vec3& centre, double radius) const {
        const auto isBeyond = [&](int edge) {
            const double depth = inside(centre, edge);
            return depth < 0 && squared(depth) > squared(radius) * lengthSquared(m_inwards[edge]);
        };
        return isBeyond(0) || isBeyond(1) || isBeyond(2);
    }

    /// Infinity if the ray misses, or does not hit short of `limit`.
    double distanceFrom(const Vec3& origin, double limit) const {
        const double height = glm::dot(origin - m_triangle.corners[0], m_triangle.normal);
        if (height < 0 || height >= limit * m_approach) {
            return infinity;
        }
        const double distance = height / m_approach;
        return covers(origin + m_direction * distance) ? distance : infinity;
    }

    /// The same, for a loop that is to become vector instructions.
    double distanceWithoutBranches(const Vec3& origin, double limit) const {
        const double height = glm::dot(origin - m_triangle.corners[0], m_triangle.normal);
        const double distance = height / m_approach;
        const Vec3 point = origin + m_direction * distance;
        const double depth = glm::min(inside(point, 0), glm::min(inside(point, 1), inside(point, 2)));
        const double inFront = height < 0 ? infinity : distance;
        const double inReach = height >= limit * m_approach ? infinity : inFront;
        return depth >= -crack ? inReach : infinity;
    }

private:
    /// This tolerance closes the cracks between neighbours.
    static constexpr double crack = 1e-7;

    double inside(const Vec3& point, int edge) const {
        return glm::dot(point - m_triangle.corners[edge], m_inwards[edge]);
    }

    const Triangle& m_triangle;
    Vec3 m_direction;
    double m_approach;
    std::array<Vec3, 3> m_inwards;
};

inline bool Triangle::covers(const Vec3& point) const {
    return RayTarget(*this, -normal).covers(point);
}

inline double Triangle::rayDistance(const Vec3& origin, const Vec3& direction, double limit) const {
    return RayTarget(*this, direction).distanceFrom(origin, limit);
}

} // namespace chicane
