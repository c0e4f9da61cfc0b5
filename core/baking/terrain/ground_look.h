#pragma once

#include "core/level/ground.h"
#include "core/level/theme.h"

namespace chicane {

/// A square of the ground for drawing, which may lie beyond the map. Each depth doubles its side.
struct GroundNode {
    GridPoint place; ///< Counted in nodes of its own depth.
    int depth = 0;

    /// In samples, from one of its vertices to the next.
    int stride() const { return 1 << depth; }
    GridPoint firstSample() const { return place * (patchQuads * stride()); }
    double side() const { return patchSize * stride(); }
    /// As seen from above.
    Box area() const { return {placeOfSample(firstSample()), placeOfSample(firstSample() + patchQuads * stride())}; }
    std::array<GroundNode, 4> children() const {
        return {{{place * 2, depth - 1},
                 {place * 2 + GridPoint{1, 0}, depth - 1},
                 {place * 2 + GridPoint{0, 1}, depth - 1},
                 {place * 2 + 1, depth - 1}}};
    }
    /// Whether its look depends on a part of the map.
    bool shows(const Ground& ground, const Box& part) const;

    bool operator<(const GroundNode& other) const {
        return std::tie(depth, place.y, place.x) < std::tie(other.depth, other.place.y, other.place.x);
    }
};

/// A few nodes that cover all the ground within reach of a point.
std::vector<GroundNode> rootsAround(const Vec3& point, double reach);

/// Round each patch in which two grounds differ, or round everything if they differ in more than patches.
std::vector<Box> differencesOf(const Ground& ground, const Ground& other);

/// A square of the ground from above, with no light on it.
struct GroundTexels {
    Texture land;
    Texture water;               ///< Its colour wherever there is any near. It has no texels if there is none.
    std::vector<float> heights;  ///< Beside the texels, with one more all round.
    std::vector<bool> isFlooded; ///< Beside the texels.

    double heightAt(int column, int row) const {
        return heights[static_cast<std::size_t>(row + 1) * (land.width + 2) + column + 1];
    }
    /// The rise over a texel, to the east and to the south.
    Vec2 riseAt(int column, int row) const {
        return Vec2{heightAt(column + 1, row) - heightAt(column - 1, row),
                    heightAt(column, row + 1) - heightAt(column, row - 1)} /
               2.0;
    }
};

GroundTexels texelsOf(const Ground& ground, const Theme& theme, const Vec3& corner, double texelSize, int texelsAcross);

} // namespace chicane
