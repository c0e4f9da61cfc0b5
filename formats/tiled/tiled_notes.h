#pragma once

#include "formats/tiled/tiled_values.h"

/// What a map remembers of its track, beside the track's own JSON.
namespace chicane::tiled {

/// The cells from the north-west corner of some tiles to their south-east one.
struct TileBounds {
    Cell low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    Cell high{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};

    static TileBounds of(const TileMap& tiles);
    void include(const Cell& cell);
    bool empty() const { return high.x < low.x; }
};

/// The map as it was written. Tiled's Resize Map and Offset Map move what they can see, and tell nobody.
struct WrittenMap {
    MapSize size;
    TileBounds tiles;
};

Json writtenMapJson(const Track& track);
/// Nothing for a map that has no such note.
std::optional<WrittenMap> writtenMapFrom(const Json& text);

/// How far everything has been moved, given how far each object has. Nothing if that cannot be told.
std::optional<Cell> shiftOfMap(const std::optional<WrittenMap>& written, const WrittenMap& now,
                               const std::vector<Vec3>& moves);

Json commentsJson(const Comments& comments);
/// Nothing unless it is as commentsJson wrote it.
std::optional<Comments> commentsFrom(const Json& text);

} // namespace chicane::tiled
