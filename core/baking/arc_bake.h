#pragma once

#include "core/model/arc_path.h"

#include <variant>

namespace chicane {

/// A wall or an arc road, in sections that are each short enough to belong to one chunk.
struct BakedArc {
    std::variant<ArcRoad, Wall> source;
    std::vector<ArcStation> stations;
    /// The stations at which a road has waypoints, both ends included. A stretch lies between two of them.
    std::vector<std::size_t> gates;
    std::vector<Contents> sections;
    std::vector<Vec3> columnTops; ///< Where it wants support. What stands below decides whether it gets it.
    Box bounds;

    const ArcRoad* road() const { return std::get_if<ArcRoad>(&source); }
};

using BakedArcs = std::vector<std::shared_ptr<const BakedArc>>;

/// Those that are sound, ordered by what they are and not by their ids. What has not changed is taken from `earlier`.
BakedArcs bakeArcs(const Track& track, const BakedArcs& earlier);

} // namespace chicane
