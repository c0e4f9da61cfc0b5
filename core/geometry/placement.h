#pragma once

#include "core/geometry/portable_math.h"
#include "core/geometry/vec.h"

namespace chicane {

/// The level unit vector of a heading: 0 is +z and 90 is +x.
inline Vec3 headingVector(double degrees) {
    return {portable::sinDegrees(degrees), 0, portable::cosDegrees(degrees)};
}

/// The same heading from 0 up to 360.
inline double wrapDegrees(double degrees) {
    return degrees - 360 * std::floor(degrees / 360);
}

inline double headingDegrees(const Vec3& direction) {
    return wrapDegrees(portable::atan2(direction.x, direction.z) * 180 / pi);
}

/// Where something stands and which way its own +z faces.
struct Placement {
    Vec3 position{0};
    Vec3 forward{0, 0, 1}; ///< Level and of unit length.

    static Placement facing(const Vec3& at, double degrees) { return {at, headingVector(degrees)}; }

    Vec3 turn(const Vec3& local) const {
        return {local.x * forward.z + local.z * forward.x, local.y, local.z * forward.z - local.x * forward.x};
    }

    Vec3 turnBack(const Vec3& world) const {
        return {world.x * forward.z - world.z * forward.x, world.y, world.z * forward.z + world.x * forward.x};
    }

    Vec3 toWorld(const Vec3& local) const { return position + turn(local); }
    Vec3 toLocal(const Vec3& world) const { return turnBack(world - position); }
    Placement toWorld(const Placement& local) const { return {toWorld(local.position), turn(local.forward)}; }
    Box toWorld(const Box& local) const { return around(toWorld(local.centre()), local.size()); }
    Box toLocal(const Box& world) const { return around(toLocal(world.centre()), world.size()); }

    Quat rotation() const {
        const double halfRadians = portable::atan2(forward.x, forward.z) / 2;
        return {portable::cos(halfRadians), 0, portable::sin(halfRadians), 0};
    }

    bool operator==(const Placement&) const = default;

private:
    /// The axis-aligned box round one of this size that is turned by the heading, either way.
    Box around(const Vec3& centre, const Vec3& size) const {
        const double sine = std::abs(forward.x);
        const double cosine = std::abs(forward.z);
        const Vec3 half = Vec3{size.x * cosine + size.z * sine, size.y, size.z * cosine + size.x * sine} * 0.5;
        return {centre - half, centre + half};
    }
};

} // namespace chicane
