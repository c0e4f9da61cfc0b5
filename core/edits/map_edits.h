#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

#include <span>

namespace chicane {

/// Gives each cell one of the kinds. The choice follows from the seed and the cell alone, so it holds still while a
/// stroke grows. A building faces a road beside it; all else is turned at random. Road is left as it is.
Result<Track> scatterTiles(Track track, const Assets& assets, std::span<const TileRef> kinds, std::uint64_t seed,
                           std::span<const Cell> cells);

/// In those cells, or everywhere if none are given. A road keeps its openings where a turn of the new tile has them.
Result<Track> replaceTiles(Track track, const Assets& assets, const TileRef& from, const TileRef& to,
                           std::span<const Cell> cells = {});

/// The part of the map that stays put as it is resized. Each is 0 for the west or north, 1 for the middle, or 2.
struct MapAnchor {
    int across = 0;
    int down = 0;
};

/// How far cells move.
Cell shiftOnResize(const MapSize& from, const MapSize& to, MapAnchor anchor);

/// Tiles that no longer fit are lost. Objects move with the rest, and are kept even if that is off the map.
Result<Track> resizeMap(Track track, MapSize size, MapAnchor anchor);

/// The same, with the cells moved by any amount.
Result<Track> resizeAndShiftMap(Track track, MapSize size, Cell shift);

/// With none, a streamed target cuts the route itself.
Result<Track> setCuts(Track track, std::vector<Vec3> cuts);

} // namespace chicane
