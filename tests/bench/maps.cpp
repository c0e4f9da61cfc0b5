#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "tests/bench/bench.h"

namespace chicane::bench {

Track fullMap(const Assets& assets, int size) {
    const Track town = paintTiles({.tiles = TileMap({size, size})}, assets, {"city", "office"}, 0,
                                  boxOfCells({0, 0}, {size - 1, size - 1}))
                           .value();
    return paintRoad(town, assets, ringOfCells({2, 2}, {12, 10})).value();
}

Track busyMap(const Assets& assets, int size) {
    constexpr std::array scenery{"office", "townhouses", "diner", "park", "fountain"};
    Random random(1);
    Track track{.tiles = TileMap({size, size})};
    for (const Cell& cell : boxOfCells({0, 0}, {size - 1, size - 1})) {
        const TileRef ref{"city", scenery[random.below(scenery.size())]};
        track.tiles.set(cell, track.tiles.tileFor(ref, random.below(4)));
    }
    const std::int64_t objects = std::int64_t{2000} * size * size / (maxMapCells * maxMapCells);
    for (int index = 0; index < objects; ++index) {
        // Clear of the circuit, and above the roofs.
        const Vec3 place = Cell{random.below(size - 2), 16 + random.below(size - 18), 8}.centre();
        const Vec3 velocity{0, 0, 60};
        const std::string id = freshId(track, random);
        if (index % 4 == 0) {
            track.ramps.put({id, place});
        } else if (index % 4 == 1) {
            track.props.put({id, {"city", "crate"}, place});
        } else if (index % 4 == 2) {
            track.forceFields.put({id, place});
        } else {
            track.beams.put({.id = id, .points = {{{place, velocity}}, {{place + velocity, velocity}}}});
        }
    }
    return paintRoad(track, assets, ringOfCells({2, 2}, {12, 10})).value();
}

} // namespace chicane::bench
