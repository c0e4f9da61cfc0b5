#pragma once

#include "core/geometry/arc_piece.h"

#include <array>
#include <string>
#include <vector>

namespace chicane {

/// A car on the road is well inside the core of a beam of the usual radius at this height.
inline constexpr double beamRideHeight = 6;

/// What defines a conveyor beam.
struct BeamSpec {
    std::string id;
    double radius = 12;
    double grip = 2; ///< How quickly it brings a body up to its speed, in 1/s.
    bool closed = false;
    std::vector<ChainPoint> points;

    std::size_t pieceCount() const { return points.size() < 2 ? 0 : points.size() - (closed ? 0 : 1); }
    const ChainPoint& pieceEnd(std::size_t piece) const { return points[(piece + 1) % points.size()]; }
    PieceFault fault(std::size_t piece) const { return pieceFault(points[piece], pieceEnd(piece)); }
    std::size_t faultCount() const;
    bool sound() const { return pieceCount() > 0 && faultCount() == 0; }
    bool operator==(const BeamSpec&) const = default;
};

/// A beam's centre line, ready to be ridden. A place on it is a piece's index plus the t within that piece.
class BeamPath {
public:
    /// The spec must be sound.
    explicit BeamPath(BeamSpec spec);

    const BeamSpec& spec() const { return m_spec; }
    /// Round the whole tube.
    const Box& bounds() const { return m_bounds; }
    double length() const;
    double leastRadius() const;

    CurveFrame frameAt(double place) const;
    double speedAt(double place) const;
    /// Carries a place past either end round a closed beam, or holds it at the end of an open one.
    double confine(double place) const;
    /// The sampled place nearest to the point, or -1 if the point is clearly outside the tube.
    double roughPlace(const Vec3& point) const;
    /// The nearest place to the point, from a guess near it.
    double refinePlace(double guess, const Vec3& point) const;
    /// Evenly spread places from end to end, at least `perPiece` to a piece and about `spacing` units apart at most.
    std::vector<double> places(double spacing, int perPiece) const;

private:
    static constexpr int samplesPerPiece = 32;

    struct Piece {
        ArcPiece curve;
        std::array<Vec3, samplesPerPiece + 1> samples;
        std::array<double, samplesPerPiece + 1> distances; ///< Along the chords between the samples.
        Box bounds;
    };

    std::size_t pieceOf(double place) const;

    BeamSpec m_spec;
    std::vector<Piece> m_pieces;
    Box m_bounds;
};

/// How much more slowly than the centre line a parallel curve through the offset turns: 1 - k.o, held above 0.
double offsetStretch(const CurveFrame& frame, const Vec3& offset);

} // namespace chicane
