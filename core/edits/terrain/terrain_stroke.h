#pragma once

#include "core/model/baked.h"

namespace chicane {

enum class Sculpting : std::uint8_t { Raise, Lower, Smooth, Flatten, Ramp, Noise, Paint, Lake, Scatter };

constexpr std::array<std::string_view, 9> namesOf(Sculpting /*kind*/) {
    return {"raise", "lower", "smooth", "flatten", "ramp", "noise", "paint", "lake", "scatter"};
}

inline constexpr Range brushRadiusRange{quadSize, 1500};

struct TerrainBrush {
    Sculpting mode = Sculpting::Raise;
    double radius = 180;
    double strength = 0.5; ///< From 0 to 1.
    double falloff = 0.8;  ///< The share of its radius over which it fades.
    Surface surface = Surface::Dirt;
    Cover cover = Cover::Forest;

    double weightAt(double distance) const {
        return easedShare(std::clamp((radius - distance) / std::max(radius * falloff, 1e-6), 0.0, 1.0));
    }
};

/// One stroke of a brush. It dabs at even steps along its path, so the result does not depend on how fast it is drawn.
/// A track that has no terrain gets some.
class TerrainStroke {
public:
    /// The points that it is given lie on the bake's ground.
    TerrainStroke(const Baked& baked, const TerrainBrush& brush, const Vec3& start, std::uint64_t seed);

    Result<Track> extendTo(const Vec3& point);

private:
    void beginLake(const Baked& baked);
    void dab(const Vec3& centre, double share);
    double dabbedHeight(const GridPoint& sample, double weight, double share) const;
    void layRamp(const Vec3& end);

    Track m_track;
    Terrain m_before;
    Terrain m_terrain;
    TerrainBrush m_brush;
    Vec3 m_start;
    Vec3 m_lastDab;
    std::uint64_t m_seed;
};

/// Takes away the lake that is at the point.
Result<Track> removeLake(const Baked& baked, const Vec3& point);

} // namespace chicane
