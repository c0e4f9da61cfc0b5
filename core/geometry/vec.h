#pragma once

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace chicane {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Quat = glm::dquat;
using Mat3 = glm::dmat3;

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Vec3 up{0, 1, 0};

inline double squared(double value) {
    return value * value;
}

inline double lengthSquared(const Vec3& vector) {
    return glm::dot(vector, vector);
}

/// The vector as seen from above, with no height.
inline Vec3 flat(const Vec3& vector) {
    return {vector.x, 0, vector.z};
}

/// The same for someone whose up is another unit vector.
inline Vec3 flatIn(const Vec3& vector, const Vec3& upward) {
    return upward == up ? flat(vector) : vector - upward * glm::dot(vector, upward);
}

inline double flatDistance(const Vec3& a, const Vec3& b) {
    return glm::length(flat(a - b));
}

inline Vec3 unitOr(const Vec3& vector, const Vec3& fallback) {
    const double length = glm::length(vector);
    return length > 1e-9 ? vector / length : fallback;
}

/// The level unit vector to the right of someone who faces along the direction.
inline Vec3 rightOf(const Vec3& direction) {
    return unitOr({-direction.z, 0, direction.x}, {-1, 0, 0});
}

inline Vec3 rightIn(const Vec3& direction, const Vec3& upward) {
    return upward == up ? rightOf(direction) : unitOr(glm::cross(direction, upward), {-1, 0, 0});
}

/// How far from a to b, 0 to 1, the point of that segment nearest to `point` lies.
inline double nearestShare(const Vec3& a, const Vec3& b, const Vec3& point) {
    const double spanSquared = lengthSquared(b - a);
    return spanSquared > 0 ? std::clamp(glm::dot(point - a, b - a) / spanSquared, 0.0, 1.0) : 0.0;
}

inline Vec3 nearestOnSegment(const Vec3& a, const Vec3& b, const Vec3& point) {
    return a + (b - a) * nearestShare(a, b, point);
}

inline double flatDistanceToSegment(const Vec3& a, const Vec3& b, const Vec3& point) {
    return flatDistance(nearestOnSegment(flat(a), flat(b), flat(point)), point);
}

/// One over the radius of the circle through three points, as seen from above. Positive in a left turn.
inline double flatCurvature(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 in = flat(b - a);
    const Vec3 out = flat(c - b);
    return 2 * glm::cross(in, out).y /
           std::sqrt(lengthSquared(in) * lengthSquared(out) * lengthSquared(in + out) + 1e-9);
}

/// An axis-aligned box, empty until it is given a point.
struct Box {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    bool empty() const { return min.x > max.x; }
    Vec3 centre() const { return (min + max) * 0.5; }
    Vec3 size() const { return max - min; }
    Box grown(double margin) const { return {min - margin, max + margin}; }

    void include(const Vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool overlaps(const Box& other) const {
        return min.y <= other.max.y && max.y >= other.min.y && min.x <= other.max.x && max.x >= other.min.x &&
               min.z <= other.max.z && max.z >= other.min.z;
    }

    bool contains(const Vec3& point) const { return overlaps({point, point}); }
    bool operator==(const Box&) const = default;
};

} // namespace chicane
