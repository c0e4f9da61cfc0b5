#pragma once

#include "core/model/track.h"

namespace chicane {

/// Real heights, as a file gives them.
struct HeightMap {
    GridPoint size{0};
    std::vector<float> heights;  ///< Row by row from the north, in metres. NaN is a void.
    bool isGrey = false;         ///< Then they are shares of white, and not metres.
    std::optional<Vec2> spacing; ///< In metres to the east and to the south, if the file says.

    /// Beyond its edges, it is as at them.
    float at(const GridPoint& sample) const {
        const GridPoint inside = glm::clamp(sample, GridPoint{0}, size - 1);
        return heights[static_cast<std::size_t>(inside.y) * size.x + inside.x];
    }
};

inline constexpr Range sampleSpacingRange{0.01, 10'000};

/// How a height map lies on a track's map.
struct HeightPlacing {
    std::optional<double> spacing; ///< In metres. By default the file's own, or else what covers the map.
    Range greyRange{0, 100};       ///< The metres of black and of white.
    GridPoint first{0};            ///< The sample at the map's north-west corner.

    Vec2 spacingOf(const HeightMap& map, const MapSize& size) const;
};

/// Each void takes the mean of its neighbours, from the edge inwards. Refused if there is nothing but voids.
Result<HeightMap> withVoidsFilled(HeightMap map);

/// The part that lies on the map, smooth between its samples, with the lowest of them at y = 0. It must have no voids.
Result<Terrain> terrainFrom(const HeightMap& map, const HeightPlacing& placing, const MapSize& size);

/// With forest low down, rock where it is steep, and snow on what is high enough.
Terrain dressedByHeight(Terrain terrain, const MapSize& size);

} // namespace chicane
