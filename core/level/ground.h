#pragma once

#include "core/level/ground_patch.h"

namespace chicane {

/// The land that a track is built on, with its water. Nothing else knows its shape. With no terrain it is level grass
/// at y = 0, whose place a tile of level 0 takes. Beyond the map, it carries on as its edge is.
struct Ground {
    bool isTerrain = false;
    MapSize size;
    PatchGrid<GroundPatch> patches; ///< One that is absent is level grass.
    std::optional<double> seaLevel;
    std::uint32_t seed = 0; ///< Of its scenery.
    double lowest = 0;      ///< Of it, and of the roads under it.
    double highest = 0;

    GridPoint lastQuad() const { return lastSampleOf(size) - 1; }
    /// The nearest that is on the map.
    GridPoint quadAt(const Vec3& point) const { return glm::clamp(quadUnder(point), GridPoint{0}, lastQuad()); }
    const GroundPatch& patchAt(const GridPoint& place) const {
        static const GroundPatch lawn;
        const GroundPatch* patch = patches.at(place);
        return patch != nullptr ? *patch : lawn;
    }
    double heightOfSample(const GridPoint& sample) const;

    double heightAt(const Vec3& point) const;
    /// The place on it that is under or over the point.
    Vec3 under(const Vec3& point) const { return {point.x, heightAt(point), point.z}; }
    /// Negative for a point that is below it.
    double clearanceOf(const Vec3& point) const { return point.y - heightAt(point); }
    /// The level of the sea or the lake that a quad is in, though its ground may be higher. If none, -infinity.
    double waterLevelOf(const GridPoint& quad) const;
    /// Between the ground and the surface of its water. A tunnel under that is dry.
    bool isUnderWater(const Vec3& point) const;
    /// Where a line of sight first comes down on it or on its water, within so many lengths of the direction.
    std::optional<Vec3> firstHit(const Vec3& origin, const Vec3& direction, double limit) const;

    std::optional<Sprig> sprigIn(const GridPoint& quad) const;

    /// Visits the terrain's triangles near the region with their surfaces, its trees and rocks included.
    template <typename Visit>
    void forEachTriangleNear(const Box& region, Visit&& visit) const {
        const GridPoint first = glm::max(quadUnder(region.min), 0);
        const GridPoint last = glm::min(quadUnder(region.max), lastQuad());
        bool hasHole = false;
        forEachBetween(first, last, [&](const GridPoint& quad) {
            const GroundPatch& patch = patchAt(patchOf(quad));
            const int slot = slotInPatch(quad);
            if (patch.holes[slot]) {
                hasHole = true;
                return;
            }
            const GridPoint own = quad & (patchQuads - 1);
            const auto [low, high] =
                std::minmax({patch.heightAt(own), patch.heightAt(own + 1), patch.heightAt({own.x + 1, own.y}),
                             patch.heightAt({own.x, own.y + 1})});
            if (low <= region.max.y && high >= region.min.y) {
                for (const Triangle& triangle : patch.trianglesOf(quad)) {
                    visit(triangle, patch.quads[slot].surface);
                }
            }
            if (const std::optional<Sprig> sprig =
                    patch.quads[slot].cover == Cover::None ? std::nullopt : sprigIn(quad);
                sprig && sprig->solid().overlaps(region)) {
                for (const Triangle& triangle : trianglesOnBox(sprig->solid())) {
                    visit(triangle, Surface::Rock);
                }
            }
        });
        forEachBetween(patchOf(first), hasHole ? patchOf(last) : GridPoint{-1}, [&](const GridPoint& place) {
            for (const Triangle& triangle : patchAt(place).collars) {
                if (triangle.bounds().overlaps(region)) {
                    visit(triangle, Surface::Rock);
                }
            }
        });
    }

    /// Its four sides and its top.
    static std::array<Triangle, 10> trianglesOnBox(const Box& box);

    bool operator==(const Ground&) const = default;
};

} // namespace chicane
