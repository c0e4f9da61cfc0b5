#pragma once

#include "core/model/track.h"

namespace chicane {

/// A Level, with what it was made from.
struct Baked {
    Track track;
    std::shared_ptr<const Assets> assets;
    Level level;
    std::vector<Marker> markers;          ///< All of the level's, gathered once.
    std::vector<std::string> waypointIds; ///< Beside the route's waypoints; each is empty if the road gave them.

    std::vector<Placement> markersOf(MarkerKind kind) const;
};

/// Never fails: what cannot be baked is left out, and the checks say so. Given an earlier result, it redoes only the
/// chunks and beams that differ from it; the outcome is the same.
Baked bake(Track track, std::shared_ptr<const Assets> assets, const Baked* previous = nullptr);

} // namespace chicane
