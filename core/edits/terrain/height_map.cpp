#include "core/edits/terrain/height_map.h"

#include "core/edits/terrain/landscapes.h"

namespace chicane {
namespace {

/// Catmull and Rom's, between the middle two.
double cubicThrough(const std::array<double, 4>& values, double share) {
    const auto& [a, b, c, d] = values;
    return b + share / 2 * (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a)));
}

/// It never overshoots, so a cliff has no ditch at its foot.
double smoothHeightAt(const HeightMap& map, const Vec2& place) {
    const Vec2 inside = glm::min(place, Vec2(map.size - 1));
    const GridPoint corner = glm::min(GridPoint(inside), map.size - 2);
    const Vec2 share = inside - Vec2(corner);
    // Past an edge, a slope carries on.
    const auto along = [&](int axis, const auto& valueAt) {
        std::array<double, 4> values{valueAt(-1), valueAt(0), valueAt(1), valueAt(2)};
        values[0] = corner[axis] == 0 ? 2 * values[1] - values[2] : values[0];
        values[3] = corner[axis] + 2 == map.size[axis] ? 2 * values[2] - values[1] : values[3];
        return cubicThrough(values, share[axis]);
    };
    const double height = along(
        1, [&](int row) { return along(0, [&](int column) { return map.at(corner + GridPoint{column, row}); }); });
    const auto [low, high] = std::minmax(
        {map.at(corner), map.at(corner + 1), map.at({corner.x + 1, corner.y}), map.at({corner.x, corner.y + 1})});
    return std::clamp<double>(height, low, high);
}

} // namespace

Vec2 HeightPlacing::spacingOf(const HeightMap& map, const MapSize& size) const {
    const Vec2 covering = Vec2{size.columns, size.rows} * (cellSize / unitsPerMetre) / Vec2(map.size - 1);
    return spacing ? Vec2{*spacing} : map.spacing.value_or(Vec2{std::max(covering.x, covering.y)});
}

Result<HeightMap> withVoidsFilled(HeightMap map) {
    if (std::ranges::all_of(map.heights, [](float height) { return std::isnan(height); })) {
        return fail("it has no heights, only voids");
    }
    const auto indexOf = [&](const GridPoint& sample) {
        return static_cast<std::size_t>(sample.y) * map.size.x + sample.x;
    };
    const auto forEachAround = [&](const GridPoint& sample, const auto& visit) {
        forEachBetween(glm::max(sample - 1, 0), glm::min(sample + 1, map.size - 1), visit);
    };
    const auto meanAround = [&](const GridPoint& sample) {
        float sum = 0;
        float count = 0;
        forEachAround(sample, [&](const GridPoint& other) {
            sum += std::isnan(map.at(other)) ? 0 : map.at(other);
            count += std::isnan(map.at(other)) ? 0 : 1;
        });
        return count > 0 ? sum / count : map.at(sample);
    };
    std::vector<GridPoint> ring;
    std::vector<bool> isListed(map.heights.size());
    const auto list = [&](const GridPoint& sample) {
        if (std::isnan(map.at(sample)) && !isListed[indexOf(sample)] && !std::isnan(meanAround(sample))) {
            isListed[indexOf(sample)] = true;
            ring.push_back(sample);
        }
    };
    forEachBetween(GridPoint{0}, map.size - 1, list);
    while (!ring.empty()) {
        const std::vector<GridPoint> filled = std::exchange(ring, {});
        std::vector<float> means(filled.size());
        std::ranges::transform(filled, means.begin(), meanAround);
        for (std::size_t index = 0; index < filled.size(); ++index) {
            map.heights[indexOf(filled[index])] = means[index];
        }
        std::ranges::for_each(filled, [&](const GridPoint& sample) { forEachAround(sample, list); });
    }
    return map;
}

Result<Terrain> terrainFrom(const HeightMap& map, const HeightPlacing& placing, const MapSize& size) {
    constexpr Range metresRange{-20'000, 20'000};
    const Vec2 spacing = placing.spacingOf(map, size);
    if (const Result<> valid = requireAll({{"the spacing", placing.spacing.value_or(1), sampleSpacingRange},
                                           {"the height of black", placing.greyRange.least, metresRange},
                                           {"the height of white", placing.greyRange.most, metresRange},
                                           {"the first column", 1.0 * placing.first.x, {0, map.size.x - 2.0}},
                                           {"the first row", 1.0 * placing.first.y, {0, map.size.y - 2.0}}});
        !valid) {
        return failure(valid);
    }
    const double scale = unitsPerMetre * (map.isGrey ? placing.greyRange.most - placing.greyRange.least : 1);
    const auto placeOf = [&](const GridPoint& sample) {
        return Vec2(placing.first) + Vec2(sample) * (quadSize / unitsPerMetre) / spacing;
    };
    Range heights{infinity, -infinity};
    forEachBetween(placing.first, GridPoint(glm::min(placeOf(lastSampleOf(size)) + 1e-6, Vec2(map.size - 1))),
                   [&](const GridPoint& sample) {
                       heights = {std::min(heights.least, map.at(sample) * scale),
                                  std::max(heights.most, map.at(sample) * scale)};
                   });
    if (heights.most - heights.least > terrainHeightRange.most) {
        return fail(
            "it climbs {:.0f} m from its lowest place on the map to its highest, and terrain climbs at most {:.0f} m",
            (heights.most - heights.least) / unitsPerMetre, terrainHeightRange.most / unitsPerMetre);
    }
    Terrain terrain;
    terrain.changeBetween(GridPoint{0}, lastSampleOf(size),
                          [&](TerrainPatch& patch, int slot, const GridPoint& sample) {
                              patch.setHeight(slot, smoothHeightAt(map, placeOf(sample)) * scale - heights.least);
                          });
    return terrain;
}

Terrain dressedByHeight(Terrain terrain, const MapSize& size) {
    constexpr double lowestMountain = 400 * unitsPerMetre;
    double summit = 0;
    terrain.patches.forEach([&](const GridPoint&, const TerrainPatch& patch) {
        summit = std::max(summit, std::ranges::max(patch.heights) / TerrainPatch::stepsPerUnit);
    });
    return dressed(std::move(terrain), size,
                   summit < lowestMountain
                       ? Dressing{}
                       : Dressing{.treeLine = 0.6 * summit, .snowLine = 0.82 * summit, .forestShare = 0.5},
                   1);
}

} // namespace chicane
