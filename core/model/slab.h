#pragma once

#include "core/model/objects/arc_road.h"

#include <span>

namespace chicane {

/// Keeps terrain out of the road that lies on it, for wheels and for the eye.
inline constexpr double bedDepth = 0.35;

/// All that is no further than `reach` along `outwards`.
struct HalfSpace {
    Vec3 outwards;
    double reach;

    static HalfSpace behind(const Vec3& point, const Vec3& normal) { return {normal, glm::dot(point, normal)}; }
    double excessOf(const Vec3& point) const { return glm::dot(point, outwards) - reach; }
    bool operator==(const HalfSpace&) const = default;
};

/// A flat rectangle of road, or of what stands beside one, that terrain is fitted to.
struct Slab {
    Placement frame;  ///< Upright, in its middle, at the height that the ground is to have there.
    Vec2 half{0};     ///< Its size along its own x and z.
    Vec2 gradient{0}; ///< The same.
    /// Auto leaves the ground as it is, and only clears the scenery.
    Earthwork work = Earthwork::Ground;
    bool isOnGrid = false;       ///< Its edges are those of quads, so it needs no margin.
    double roofHeight = 0;       ///< Of a tunnel, above it.
    std::vector<HalfSpace> bore; ///< A tunnel's inside is where they all overlap.

    /// As seen from above.
    Box bounds() const { return frame.toWorld(Box{{-half.x, 0, -half.y}, {half.x, 0, half.y}}); }
    bool operator==(const Slab&) const = default;
};

/// Where a row would have an item, if the ground and the other roads allow it.
struct RoadsideSpot {
    Roadside row;
    Placement placement; ///< Level with the road, and facing it.
    std::uint32_t chance;
};

/// A lake as it fills the designer's terrain.
struct FloodedLake {
    Vec3 source;
    double level = 0;
    std::vector<GridPoint> samples; ///< Those under water.
    Box explored;                   ///< It depends on no ground outside this.
};

} // namespace chicane
