#pragma once

#include "core/level/ground_patch.h"
#include "core/model/basics/range.h"
#include "core/model/basics/unknown_keys.h"

namespace chicane {

/// 5,000 m each way.
inline constexpr Range terrainHeightRange{-15'000, 15'000};
inline constexpr Range earthworkDepthRange{3, 300};
inline constexpr std::size_t maxLakes = 256;

struct TerrainPatch {
    static constexpr double stepsPerUnit = 16;

    std::array<std::int32_t, quadsPerPatch> heights{}; ///< In steps, of each quad's north-west corner.
    std::array<GroundQuad, quadsPerPatch> quads;

    double height(int slot) const { return heights[slot] / stepsPerUnit; }
    void setHeight(int slot, double units) {
        heights[slot] = static_cast<std::int32_t>(
            std::round(std::clamp(units, terrainHeightRange.least, terrainHeightRange.most) * stepsPerUnit));
    }

    bool operator==(const TerrainPatch&) const = default;
};

/// The ground as the designer sculpted and painted it, before the bake fits it to the roads.
struct Terrain {
    PatchGrid<TerrainPatch> patches; ///< None is level grass at y = 0, which is what an absent one stands for.
    std::optional<double> seaLevel;
    /// Each fills the hollow that it is over up to its own height, or until that spills.
    std::vector<Vec3> lakes;
    double bridgeDepth = 16; ///< A road that is further above the ground is a bridge.
    double tunnelDepth = 45; ///< One that is further below it is a tunnel.
    std::uint32_t seed = 1;  ///< Of its scenery.
    UnknownKeys unknown;

    double heightOfSample(const GridPoint& sample) const {
        const TerrainPatch* patch = patches.at(patchOf(sample));
        return patch == nullptr ? 0 : patch->height(slotInPatch(sample));
    }
    double heightAt(const Vec3& point) const;

    TerrainPatch copyOfPatch(const GridPoint& place) const {
        return patches.at(place) == nullptr ? TerrainPatch{} : *patches.at(place);
    }
    void put(const GridPoint& place, const TerrainPatch& patch) {
        patches.set(place, patch == TerrainPatch{} ? nullptr : std::make_shared<TerrainPatch>(patch));
    }

    /// Hands `change` the patch, the slot and the place of each sample between two corners. While it runs, the terrain
    /// still reads as it was.
    template <typename Change>
    void changeBetween(const GridPoint& first, const GridPoint& last, Change&& change) {
        Terrain changed{patches};
        forEachBetween(patchOf(first), patchOf(last), [&](const GridPoint& place) {
            TerrainPatch patch = copyOfPatch(place);
            forEachBetween(glm::max(first, place * patchQuads), glm::min(last, (place + 1) * patchQuads - 1),
                           [&](const GridPoint& sample) { change(patch, slotInPatch(sample), sample); });
            changed.put(place, patch);
        });
        patches = std::move(changed.patches);
    }

    bool operator==(const Terrain&) const = default;
};

Result<> validate(const Terrain& terrain);

} // namespace chicane
