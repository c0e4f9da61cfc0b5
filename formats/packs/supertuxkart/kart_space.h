#pragma once

#include "core/geometry/placement.h"

#include <QByteArray>
#include <fmt/format.h>

namespace chicane::stk {

/// At this scale a road is as wide as the game's own, and a kart takes as long over it as a car does.
inline constexpr double metresPerUnit = 0.25;
inline constexpr double kartGravity = 9.80665; ///< m/s²
inline constexpr double kartTopSpeed = 23;     ///< m/s, at the Expert level.
/// The y of the normal of the steepest road that a kart holds without help.
inline constexpr double steepestRoad = 0.8;

/// The game is left-handed, with north at +z.
inline Vec3 mirrored(const Vec3& vector) {
    return {vector.x, vector.y, -vector.z};
}

inline Vec3 metresOf(const Vec3& point) {
    return mirrored(point) * metresPerUnit;
}

inline std::string pointText(const Vec3& point) {
    const Vec3 metres = metresOf(point);
    return fmt::format("{:.3f} {:.3f} {:.3f}", metres.x, metres.y, metres.z);
}

/// In degrees, for the game to apply about x, then y, then z.
inline Vec3 turnsOf(const Placement& placement) {
    const Mat3 axes = placement.axes();
    const Vec3 x = mirrored(axes[0]);
    const Vec3 y = mirrored(axes[1]);
    const Vec3 z = -mirrored(axes[2]);
    const double run = std::hypot(x.x, x.y);
    const double yaw = portable::atan2(-x.z, run);
    return glm::degrees(run < 1e-6 ? Vec3{portable::atan2(-z.y, y.y), yaw, 0}
                                   : Vec3{portable::atan2(y.z, z.z), yaw, portable::atan2(x.y, x.x)});
}

/// As the attributes of an element.
inline std::string placementText(const Placement& placement) {
    const Vec3 turns = turnsOf(placement);
    return fmt::format(R"(xyz="{}" hpr="{:.3f} {:.3f} {:.3f}")", pointText(placement.position), turns.x, turns.y,
                       turns.z);
}

inline QByteArray xmlDocument(std::string_view root, const std::string& children, const std::string& attributes = {}) {
    return QByteArray::fromStdString(
        fmt::format("<?xml version=\"1.0\"?>\n<{0}{1}>\n{2}</{0}>\n", root, attributes, children));
}

} // namespace chicane::stk
