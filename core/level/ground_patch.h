#pragma once

#include "core/geometry/patch_grid.h"
#include "core/geometry/random.h"
#include "core/level/contents.h"

#include <bitset>
#include <optional>

namespace chicane {

/// The scenery that is scattered over a part of the ground.
enum class Cover : std::uint8_t { None, Forest, Rocks, Crowd, Count };

/// Terrain has the surfaces before this one.
inline constexpr auto groundSurfaceCount = static_cast<std::size_t>(Surface::Magnetic);

struct GroundQuad {
    Surface surface = Surface::Grass;
    Cover cover = Cover::None;

    bool operator==(const GroundQuad&) const = default;
};

using QuadSet = std::bitset<quadsPerPatch>;

/// A patch's share of a lake.
struct Pool {
    double level = 0;
    QuadSet quads;

    bool operator==(const Pool&) const = default;
};

/// The ground as cars meet it, once it has been fitted to the roads.
struct GroundPatch {
    static constexpr int samplesAcross = patchQuads + 1;

    std::array<float, std::size_t{samplesAcross} * samplesAcross> heights{}; ///< Row by row, with those that it shares.
    std::array<GroundQuad, quadsPerPatch> quads;
    QuadSet holes;                 ///< Where a tile takes the ground's place, or a tunnel passes through it.
    QuadSet beds;                  ///< Under road, which an LOD must not rise above.
    std::vector<Triangle> collars; ///< What a tunnel leaves of its holes.
    std::vector<Pool> pools;

    // Derived by `measure`.
    float lowest = 0;
    float highest = 0;

    /// Counted from its own corner.
    double heightAt(const GridPoint& sample) const { return heights[sample.y * samplesAcross + sample.x]; }
    void measure() {
        const auto [least, most] = std::ranges::minmax(heights);
        lowest = least;
        highest = most;
    }

    /// Of one of its quads, which is counted from the map's corner.
    std::array<Triangle, 2> trianglesOf(const GridPoint& quad) const {
        const auto corner = [&](const GridPoint& step) {
            return placeOfSample(quad + step, heightAt((quad & (patchQuads - 1)) + step));
        };
        const Vec3 first = corner({0, 0});
        const Vec3 last = corner({1, 1});
        return {Triangle::through(first, corner({0, 1}), last), Triangle::through(first, last, corner({1, 0}))};
    }

    bool operator==(const GroundPatch&) const = default;
};

/// A tree, a rock or a knot of people. Nothing stores it: it follows from its quad and a seed.
struct Sprig {
    Cover cover;
    Vec3 position;
    std::uint32_t chance; ///< Chooses its model, its size and its heading.

    /// With no height, if the quad has one.
    static std::optional<Sprig> in(const GridPoint& quad, Cover cover, std::uint32_t seed) {
        constexpr std::array<unsigned, 4> outOf256{0, 64, 36, 220};
        constexpr double margin = 3;
        const std::uint64_t bits = scramble(std::uint64_t{seed} << 32 | (quad.y << 16 | quad.x));
        if ((bits & 255) >= outOf256[static_cast<std::size_t>(cover)]) {
            return std::nullopt;
        }
        const auto offset = [&](int shift) {
            return margin + (quadSize - 2 * margin) * static_cast<double>(bits >> shift & 255) / 256;
        };
        return Sprig{cover, placeOfSample(quad) + Vec3{offset(8), 0, offset(16)},
                     static_cast<std::uint32_t>(bits >> 32)};
    }

    /// What cars hit, whatever the theme makes it look like. They pass through a crowd, whose box is empty.
    Box solid() const {
        const Vec3 half = cover == Cover::Forest ? Vec3{1.25, 14, 1.25} : Vec3{3, 4, 3};
        return cover == Cover::Crowd ? Box{} : Box{position - Vec3{half.x, 4, half.z}, position + half};
    }
};

} // namespace chicane
