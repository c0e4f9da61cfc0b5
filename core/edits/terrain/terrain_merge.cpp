#include "core/edits/terrain/terrain_merge.h"

#include <map>

namespace chicane {
namespace {

/// Nothing if the two sides changed one value in different ways.
std::optional<TerrainPatch> mergedPatch(const TerrainPatch& base, TerrainPatch ours, const TerrainPatch& theirs) {
    bool clashes = false;
    const auto take = [&](const auto& old, auto& own, const auto& other) {
        clashes = clashes || (own != other && own != old && other != old);
        own = own == old ? other : own;
    };
    for (int slot = 0; slot < quadsPerPatch; ++slot) {
        take(base.heights[slot], ours.heights[slot], theirs.heights[slot]);
        take(base.quads[slot].surface, ours.quads[slot].surface, theirs.quads[slot].surface);
        take(base.quads[slot].cover, ours.quads[slot].cover, theirs.quads[slot].cover);
    }
    return clashes ? std::nullopt : std::optional(ours);
}

} // namespace

std::vector<Box> mergePatches(const Terrain& base, Terrain& ours, const Terrain& theirs, bool trustsBase) {
    std::map<std::pair<int, int>, std::optional<TerrainPatch>> merged;
    theirs.patches.forEachDifference((trustsBase ? base : ours).patches, [&](const GridPoint& place) {
        merged[{place.x, place.y}] =
            trustsBase ? mergedPatch(base.copyOfPatch(place), ours.copyOfPatch(place), theirs.copyOfPatch(place))
                       : std::nullopt;
    });
    // Whether they changed the heights along the side of a patch that a step leads out of.
    const auto runsOn = [&](const GridPoint& place, const GridPoint& step) {
        bool isChanged = false;
        const GridPoint first = place * patchQuads + glm::max(step, 0) * (patchQuads - 1);
        forEachBetween(first, first + (1 - glm::abs(step)) * (patchQuads - 1), [&](const GridPoint& sample) {
            isChanged = isChanged || theirs.heightOfSample(sample) != base.heightOfSample(sample);
        });
        return isChanged;
    };
    std::vector<Box> conflicts;
    for (auto clash = merged.begin(); (clash = std::find_if(clash, merged.end(), [](const auto& entry) {
                                           return !entry.second;
                                       })) != merged.end();) {
        const std::pair<int, int> key = clash->first;
        merged.erase(clash);
        Box& area = conflicts.emplace_back();
        for (std::vector pending{GridPoint{key.first, key.second}}; !pending.empty();) {
            const GridPoint place = pending.back();
            pending.pop_back();
            area.include(boundsOfPatch(place));
            for (const GridPoint& step : {GridPoint{1, 0}, GridPoint{-1, 0}, GridPoint{0, 1}, GridPoint{0, -1}}) {
                if (const auto next = merged.find({place.x + step.x, place.y + step.y});
                    next != merged.end() && (!next->second || runsOn(place, step))) {
                    merged.erase(next);
                    pending.push_back(place + step);
                }
            }
        }
        clash = merged.upper_bound(key);
    }
    for (const auto& [key, patch] : merged) {
        ours.put({key.first, key.second}, *patch);
    }
    return conflicts;
}

} // namespace chicane
