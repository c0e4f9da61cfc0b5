#pragma once

#include "core/baking/arc_bake.h"
#include "core/model/task.h"
#include "core/model/track.h"

#include <set>

namespace chicane {

/// Two tiles of one cell that get in each other's way.
struct LevelClash {
    Cell lower;
    Cell upper;
    std::optional<double> headroom; ///< Over the lower one's road; nothing if they overlap.
};

/// A Level, with what it was made from.
struct Baked {
    Track track;
    std::shared_ptr<const Assets> assets;
    Level level;
    std::vector<Marker> markers;          ///< All of the level's, gathered once.
    std::vector<std::string> waypointIds; ///< Beside the route's waypoints; each is empty if the road gave them.
    /// For each chunk that has any, so that the checks need not search the whole map after each edit.
    /// An open end is a side of a cell where road meets something that is not road.
    std::map<int, std::shared_ptr<const std::vector<TileEdge>>> openEnds;
    std::map<int, std::shared_ptr<const std::vector<LevelClash>>> clashes;
    BakedArcs arcs;

    // What bakeQuickly has put off.
    std::set<int> staleChunks;
    bool lacksRacingLine = false;

    bool isWhole() const { return staleChunks.empty() && !lacksRacingLine; }
    std::vector<Placement> markersOf(MarkerKind kind) const;
};

/// Never fails: what cannot be baked is left out, and the checks say so. Given an earlier result, it redoes only the
/// chunks and beams that differ from it; the outcome is the same.
Baked bake(Track track, std::shared_ptr<const Assets> assets, const Baked* previous = nullptr);

/// The same, except that it puts off what would hold up a window: many chunks, and a long route's racing line. The
/// result can be drawn and edited, but unless it is whole it must not be raced, checked or exported.
Baked bakeQuickly(Track track, std::shared_ptr<const Assets> assets, const Baked* previous = nullptr);

/// Does what was put off. It fails only by being cancelled.
Result<Baked> finishBake(Baked baked, Task& task);

} // namespace chicane
