#pragma once

#include "core/geometry/vec.h"

#include <cstdint>

namespace chicane {

/// A point of a chain, and the velocity at which the chain passes through it.
struct ChainPoint {
    Vec3 position{0};
    Vec3 velocity{0}; ///< u/s

    bool operator==(const ChainPoint&) const = default;
};

enum class PieceFault : std::uint8_t { None, SamePlace, NoSpeed, TurnsBack };

/// Why no curve can join the two points, if none can.
PieceFault pieceFault(const ChainPoint& from, const ChainPoint& to);

/// The velocity with which an exact circle that leaves `from` arrives at the position.
Vec3 circleVelocity(const ChainPoint& from, const Vec3& position);

/// A place on a curve with its first two derivatives.
struct CurveFrame {
    Vec3 position;
    Vec3 tangent;   ///< Unit length.
    Vec3 curvature; ///< Towards the centre of the turn, 1 / radius long.
    double pace;    ///< Distance per unit of t.
};

/// The curve between two chain points, for t from 0 to 1. One circular arc leaves the first point along its velocity
/// and another arrives at the second along its own; the curve blends their angles. Where they coincide it is that
/// exact circle.
class ArcPiece {
public:
    /// The points must have no pieceFault.
    ArcPiece(const ChainPoint& from, const ChainPoint& to);

    Vec3 at(double t) const;
    CurveFrame frameAt(double t) const;

    /// The two arcs that are blended. A straight one has an infinite radius.
    Vec3 leavingArcAt(double t) const { return arcAt(m_leavingBend, t); }
    Vec3 arrivingArcAt(double t) const { return arcAt(m_arrivingBend, t); }
    double leavingRadius() const { return radiusOf(m_leavingBend); }
    double arrivingRadius() const { return radiusOf(m_arrivingBend); }

    double lengthUpTo(double t) const;
    double length() const { return lengthUpTo(1); }
    /// The t at a distance from the start.
    double parameterAt(double distance) const;
    double leastRadius() const;

private:
    Vec3 arcAt(const Vec3& bend, double t) const;
    double radiusOf(const Vec3& bend) const;

    Vec3 m_start;
    double m_chordLength;
    Vec3 m_chordDirection;
    /// Each points from the chord towards its arc, and is as long as half the arc's sweep in radians.
    Vec3 m_leavingBend;
    Vec3 m_arrivingBend;
};

} // namespace chicane
