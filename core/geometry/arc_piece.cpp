#include "core/geometry/arc_piece.h"

#include "core/geometry/portable_math.h"

#include <array>

namespace chicane {
namespace {

/// Past this an arc is over five chords long, and at 180 degrees it flips from one side to the other.
constexpr double maxBendRadians = 150 * pi / 180 + 1e-9;
constexpr double leastLength = 1e-6;

double radiansFromChord(const Vec3& velocity, const Vec3& chordDirection) {
    return portable::atan2(glm::length(glm::cross(velocity, chordDirection)), glm::dot(velocity, chordDirection));
}

Vec3 bendOf(const Vec3& velocity, const Vec3& chordDirection) {
    const Vec3 direction = glm::normalize(velocity);
    const Vec3 across = direction - chordDirection * glm::dot(direction, chordDirection);
    const double acrossLength = glm::length(across);
    if (acrossLength < 1e-12) {
        return Vec3{0};
    }
    return across * (radiansFromChord(direction, chordDirection) / acrossLength);
}

double radiusOfCurvature(double curvature) {
    // Below this, what the differences measure is rounding.
    return curvature > 1e-6 ? 1 / curvature : infinity;
}

} // namespace

PieceFault pieceFault(const ChainPoint& from, const ChainPoint& to) {
    if (glm::distance(from.position, to.position) < leastLength) {
        return PieceFault::SamePlace;
    }
    if (glm::length(from.velocity) < leastLength || glm::length(to.velocity) < leastLength) {
        return PieceFault::NoSpeed;
    }
    const Vec3 chordDirection = glm::normalize(to.position - from.position);
    if (radiansFromChord(from.velocity, chordDirection) > maxBendRadians ||
        radiansFromChord(to.velocity, chordDirection) > maxBendRadians) {
        return PieceFault::TurnsBack;
    }
    return PieceFault::None;
}

Vec3 circleVelocity(const ChainPoint& from, const Vec3& position) {
    const Vec3 chordDirection = unitOr(position - from.position, unitOr(from.velocity, up));
    return chordDirection * (2 * glm::dot(from.velocity, chordDirection)) - from.velocity;
}

ArcPiece::ArcPiece(const ChainPoint& from, const ChainPoint& to)
    : m_start(from.position),
      m_chordLength(glm::distance(from.position, to.position)),
      m_chordDirection((to.position - from.position) / m_chordLength),
      m_leavingBend(bendOf(from.velocity, m_chordDirection)),
      m_arrivingBend(-bendOf(to.velocity, m_chordDirection)) {}

Vec3 ArcPiece::arcAt(const Vec3& bend, double t) const {
    const double angle = glm::length(bend);
    const double angleLeft = angle * (1 - t);
    const double reach = m_chordLength * t * portable::sinc(angle * t) / portable::sinc(angle);
    const Vec3 direction = m_chordDirection * portable::cos(angleLeft) + bend * ((1 - t) * portable::sinc(angleLeft));
    return m_start + direction * reach;
}

double ArcPiece::radiusOf(const Vec3& bend) const {
    return radiusOfCurvature(2 * portable::sin(glm::length(bend)) / m_chordLength);
}

Vec3 ArcPiece::at(double t) const {
    return arcAt(m_leavingBend * (1 - t) + m_arrivingBend * t, t);
}

CurveFrame ArcPiece::frameAt(double t) const {
    // Central differences; the formula holds just outside 0..1 too.
    constexpr double step = 1e-4;
    const Vec3 before = at(t - step);
    const Vec3 here = at(t);
    const Vec3 after = at(t + step);
    const Vec3 first = (after - before) / (2 * step);
    const Vec3 second = ((after - here) - (here - before)) / (step * step);
    const double pace = std::max(glm::length(first), 1e-12);
    const Vec3 tangent = first / pace;
    return {here, tangent, (second - tangent * glm::dot(second, tangent)) / (pace * pace), pace};
}

double ArcPiece::lengthUpTo(double t) const {
    // Five-point Gauss-Legendre quadrature of the pace.
    constexpr std::array nodes{-0.906179845938664, -0.538469310105683, 0.0, 0.538469310105683, 0.906179845938664};
    constexpr std::array weights{0.236926885056189, 0.478628670499366, 0.568888888888889, 0.478628670499366,
                                 0.236926885056189};
    constexpr int intervals = 8;
    constexpr double step = 1e-5;
    const double halfWidth = t / intervals / 2;
    double sum = 0;
    for (int interval = 0; interval < intervals; ++interval) {
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const double sample = (2 * interval + 1 + nodes[node]) * halfWidth;
            sum += weights[node] * glm::distance(at(sample + step), at(sample - step)) / (2 * step);
        }
    }
    return sum * halfWidth;
}

double ArcPiece::parameterAt(double distance) const {
    double t = std::clamp(distance / length(), 0.0, 1.0);
    for (int refinement = 0; refinement < 4; ++refinement) {
        t = std::clamp(t + (distance - lengthUpTo(t)) / frameAt(t).pace, 0.0, 1.0);
    }
    return t;
}

double ArcPiece::leastRadius() const {
    constexpr int samples = 128;
    double tightest = 0;
    for (int sample = 0; sample <= samples; ++sample) {
        tightest = std::max(tightest, glm::length(frameAt(static_cast<double>(sample) / samples).curvature));
    }
    return radiusOfCurvature(tightest);
}

} // namespace chicane
