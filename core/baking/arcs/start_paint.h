#pragma once

#include "core/model/baked.h"

namespace chicane {

/// For a marker that stands on an arc road: its line across the whole road, its gantry, and a grid's boxes. Returns
/// false, and adds nothing, if it stands anywhere else.
bool addMarkerOnArcRoad(Contents& contents, const Baked& baked, const PlacedMarker& marker);

} // namespace chicane
