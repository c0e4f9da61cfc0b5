#pragma once

#include "core/edits/roads/stunt_shapes.h"
#include "core/model/baked.h"

namespace chicane {

/// Where on an arc road a piece is to go.
struct StuntSite {
    ArcRoad road;
    double place = 0;      ///< A piece's index plus t. At an end of an open road, it is added on.
    bool runsBack = false; ///< Whether cars drive against the way that the road was drawn.
};

struct PlacedStunt {
    ArcRoad road;  ///< All of it.
    ArcRoad piece; ///< Only what is new.
    std::array<Vec3, 2> grips;
};

/// The road must be sound. In a stretch, the piece follows the road's curve, and takes the place of as much as it
/// needs.
Result<PlacedStunt> placeStunt(const StuntSite& site, const StuntSpec& spec);

/// At the road's last point. With `returns`, it ends on the line that it began on.
PlacedStunt withStuntAdded(ArcRoad road, const StuntSpec& spec, bool returns);

/// Refused if it would take the road from under the start or the finish.
Result<Track> putStunt(const Track& track, const ArcRoad& road);

/// A loop is made smaller, a corkscrew shorter and a jump's gap narrower. Any other stays as it is.
ArcRoad withStuntShrunk(ArcRoad road, const Stunt& stunt, double factor);

ArcRoad withStuntMagnetic(ArcRoad road, const Stunt& stunt);

/// With plain road in place of each stunt, for a target that can play none.
Baked withoutStunts(const Baked& baked);

} // namespace chicane
