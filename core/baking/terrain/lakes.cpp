#include "core/baking/terrain/lakes.h"

#include <queue>
#include <unordered_set>

namespace chicane {

FloodedLake floodFrom(const Terrain& terrain, const MapSize& size, const Vec3& source) {
    constexpr std::size_t mostSamples = 60'000;
    constexpr double freeboard = 0.25;
    const GridPoint last = lastSampleOf(size);
    FloodedLake lake{source, source.y};

    // Water always takes the lowest way on, so the highest that it has had to pass is the brim.
    using Shore = std::tuple<double, int, int>;
    std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
    std::unordered_set<int> reached;
    const auto reach = [&](const GridPoint& sample) {
        if (reached.insert(sample.y << 16 | sample.x).second) {
            shore.emplace(terrain.heightOfSample(sample), sample.x, sample.y);
            lake.explored.include(placeOfSample(sample));
        }
    };
    reach(glm::clamp(quadUnder(source + quadSize / 2), GridPoint{0}, last));
    double brim = -infinity;
    std::size_t countBelowBrim = 0;
    while (std::get<0>(shore.top()) < source.y) {
        const auto [height, x, z] = shore.top();
        shore.pop();
        if (height >= brim) {
            brim = height;
            countBelowBrim = lake.samples.size();
        }
        if (x == 0 || z == 0 || x == last.x || z == last.y || height < terrain.seaLevel.value_or(-infinity) ||
            lake.samples.size() == mostSamples) {
            lake.level = brim - freeboard;
            lake.samples.resize(countBelowBrim);
            std::erase_if(lake.samples,
                          [&](const GridPoint& sample) { return terrain.heightOfSample(sample) >= lake.level; });
            break;
        }
        lake.samples.emplace_back(x, z);
        // Along the edges of the ground's triangles.
        for (const GridPoint& step : {GridPoint{1, 0}, GridPoint{0, 1}, GridPoint{1, 1}}) {
            reach(GridPoint{x, z} + step);
            reach(GridPoint{x, z} - step);
        }
    }
    return lake;
}

} // namespace chicane
