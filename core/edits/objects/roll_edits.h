#pragma once

#include "core/model/arc_path.h"

namespace chicane {

/// A point's attitude may follow from the points before it. These keep it when those come and go.

/// The middle of the road at one of its points, and how it lies there. The road must have a piece.
Placement frameAt(const ArcRoad& road, std::size_t point);

/// For a point that is to be inserted at a place on the road: a piece's index plus t.
void rollLikeRoad(RoadPoint& point, const ArcRoad& road, double place);

/// Makes a road begin in the attitude that another had at one of its points, if it would not by itself.
void beginAsAt(ArcRoad& road, const ArcRoad& other, std::size_t point);

/// Adds whole turns to the banks from a point on, so that the piece that leads to it has none.
void carryTwistsOn(ArcRoad& road, std::size_t point);

} // namespace chicane
