#pragma once

#include "core/edits/terrain/terrain_stroke.h"
#include "tests/support/free_roads.h"

namespace chicane::test {

/// With terrain whose height is a function of the place.
inline Track onLand(Track track, const std::function<double(const Vec3&)>& heightAt) {
    track.terrain.emplace().changeBetween(GridPoint{0}, lastSampleOf(track.size()),
                                          [&](TerrainPatch& patch, int slot, const GridPoint& sample) {
                                              patch.setHeight(slot, heightAt(placeOfSample(sample)));
                                          });
    return track;
}

/// A ridge that runs north and south, or a valley if its height is negative.
inline std::function<double(const Vec3&)> ridgeAt(double x, double halfWidth, double height) {
    return [=](const Vec3& point) { return height * easedShare(std::max(0.0, 1 - std::abs(point.x - x) / halfWidth)); };
}

inline Track stroked(const Track& track, const TerrainBrush& brush, const Vec3& from, const Vec3& to) {
    const Baked before = baked(track);
    return must(
        TerrainStroke(before, brush, before.level.ground.under(from), 1).extendTo(before.level.ground.under(to)));
}

} // namespace chicane::test
