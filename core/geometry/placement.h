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

/// The one transform: where something stands, and which way its own +z and +y point. Its +x is its left.
struct Placement {
    /// In degrees, applied as roll, then pitch, then heading. Pitch raises the front, and roll the left side.
    struct Angles {
        double heading = 0;
        double pitch = 0;
        double roll = 0;
    };

    Vec3 position{0};
    Vec3 forward{0, 0, 1}; ///< Of unit length, as `upward` is, and square to that.
    Vec3 upward = up;

    static Placement facing(const Vec3& at, double degrees, double pitchDegrees = 0, double rollDegrees = 0) {
        const Placement level{at, headingVector(degrees)};
        if (pitchDegrees == 0 && rollDegrees == 0) {
            return level;
        }
        const double sine = portable::sinDegrees(pitchDegrees);
        const double cosine = portable::cosDegrees(pitchDegrees);
        const Vec3 rolled =
            Vec3{0, cosine, -sine} * portable::cosDegrees(rollDegrees) - Vec3{portable::sinDegrees(rollDegrees), 0, 0};
        return {at, level.turn({0, sine, cosine}), level.turn(rolled)};
    }

    /// On a slope with this normal, facing as nearly this way as it can.
    static Placement lyingOn(const Vec3& at, const Vec3& normal, const Vec3& way) {
        return {at, unitOr(glm::cross(glm::cross(up, way), normal), {0, 0, 1}), normal};
    }

    /// Nearly everything is, and then takes a third of the arithmetic.
    bool isUpright() const { return upward == up; }
    Mat3 axes() const { return {glm::cross(upward, forward), upward, forward}; }

    Vec3 turn(const Vec3& local) const {
        return isUpright()
                   ? Vec3{local.x * forward.z + local.z * forward.x, local.y, local.z * forward.z - local.x * forward.x}
                   : axes() * local;
    }

    Vec3 turnBack(const Vec3& world) const {
        return isUpright()
                   ? Vec3{world.x * forward.z - world.z * forward.x, world.y, world.z * forward.z + world.x * forward.x}
                   : world * axes();
    }

    Vec3 toWorld(const Vec3& local) const { return position + turn(local); }
    Vec3 toLocal(const Vec3& world) const { return turnBack(world - position); }
    Placement toWorld(const Placement& local) const {
        return {toWorld(local.position), turn(local.forward), turn(local.upward)};
    }
    Placement toLocal(const Placement& world) const {
        return {toLocal(world.position), turnBack(world.forward), turnBack(world.upward)};
    }
    Box toWorld(const Box& local) const { return around(toWorld(local.centre()), local.size(), false); }
    Box toLocal(const Box& world) const { return around(toLocal(world.centre()), world.size(), true); }

    Quat rotation() const {
        if (!isUpright()) {
            return glm::quat_cast(axes());
        }
        const double halfRadians = portable::atan2(forward.x, forward.z) / 2;
        return {portable::cos(halfRadians), 0, portable::sin(halfRadians), 0};
    }

    /// What points straight up or down has no roll.
    Angles angles() const {
        const Vec3 left = axes()[0];
        const double run = glm::length(flat(forward));
        const bool isVertical = run < 1e-9;
        return {headingDegrees(isVertical ? glm::cross(left, up) : forward), portable::atan2(forward.y, run) * 180 / pi,
                isVertical ? 0 : portable::atan2(left.y, upward.y) * 180 / pi};
    }

    bool operator==(const Placement&) const = default;

private:
    /// The axis-aligned box round one of this size that is turned, or turned back.
    Box around(const Vec3& centre, const Vec3& size, bool turnsBack) const {
        const double sine = std::abs(forward.x);
        const double cosine = std::abs(forward.z);
        Vec3 turned{size.x * cosine + size.z * sine, size.y, size.z * cosine + size.x * sine};
        if (!isUpright()) {
            const Mat3 spans{glm::abs(axes()[0]), glm::abs(upward), glm::abs(forward)};
            turned = turnsBack ? size * spans : spans * size;
        }
        return {centre - turned * 0.5, centre + turned * 0.5};
    }
};

} // namespace chicane
