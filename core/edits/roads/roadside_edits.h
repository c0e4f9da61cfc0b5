#pragma once

#include "core/model/track.h"

namespace chicane {

/// One side of one piece of an arc road.
struct RoadFlank {
    std::string road;
    std::size_t piece = 0;
    std::size_t side = 0; ///< 0 is the left.
};

/// The side of the nearest road that the point is on, if its edge is within reach.
std::optional<RoadFlank> flankNear(const Track& track, const Vec3& point, double reach);

void setRoadside(RoadPoint& point, std::size_t side, Roadside row, bool isOn);
Result<Track> setRoadside(Track track, const RoadFlank& flank, Roadside row, bool isOn);

} // namespace chicane
