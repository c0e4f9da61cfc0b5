#pragma once

#include "core/geometry/portable_math.h"
#include "core/model/objects/arc_road.h"

#include <array>
#include <vector>

namespace chicane {

/// A road that climbs more steeply than this has no level to go by.
inline constexpr double steepestPlainSine = 0.6;

/// How a piece of arc road lies, where the world's up does not say. Its frame is carried along the curve with the least
/// rotation, and twisted on top of that.
struct Attitude {
    std::array<Vec3, 2> rights{}; ///< Along the surface at each end. They are 0 if the piece is plain.
    std::array<bool, 2> endsPlain{true, true};
    double twistDegrees = 0;            ///< Positive lowers the right edge.
    std::array<double, 2> twistRates{}; ///< At each end, in degrees to the whole piece.

    bool isPlain() const { return rights[0] == Vec3{0}; }

    bool operator==(const Attitude&) const = default;
};

/// One for each piece, sound or not.
std::vector<Attitude> attitudesOf(const ArcRoad& road);

/// Whether a piece is a gap or is not plain.
inline bool isStunt(const RoadPoint& from, const Attitude& attitude) {
    return from.isGap || !attitude.isPlain();
}

/// Along a plain road's surface, to the right.
inline Vec3 plainAcross(const Vec3& tangent, double bankDegrees) {
    return rightOf(tangent) * portable::cosDegrees(bankDegrees) - up * portable::sinDegrees(bankDegrees);
}

/// The nearest direction that is square to a unit tangent.
inline Vec3 squareTo(const Vec3& tangent, const Vec3& right) {
    return unitOr(right - tangent * glm::dot(right, tangent), rightOf(tangent));
}

/// Turned about the tangent, which it is square to. Positive lowers it.
inline Vec3 rolled(const Vec3& right, const Vec3& tangent, double degrees) {
    return right * portable::cosDegrees(degrees) + glm::cross(tangent, right) * portable::sinDegrees(degrees);
}

/// The roll from one to the other, with the whole turns that bring it nearest to `nearDegrees`.
inline double rollBetween(const Vec3& from, const Vec3& to, const Vec3& tangent, double nearDegrees = 0) {
    const double degrees = portable::atan2(glm::dot(to, glm::cross(tangent, from)), glm::dot(to, from)) * 180 / pi;
    return degrees + 360 * std::round((nearDegrees - degrees) / 360);
}

} // namespace chicane
