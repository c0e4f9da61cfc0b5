#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

namespace chicane {

/// A track has one marker of each kind, so this takes the place of any other, and a tile that carried one becomes
/// plain road. A grid also decides again which waypoint is first.
Result<Track> placeMarker(Track track, const Assets& assets, PlacedMarker marker);

/// The same, but as a tile where the road there can carry one. It keeps the name and properties of the old marker.
Result<Track> relocateMarker(Track track, const Assets& assets, const Marker& marker, Random& random);

/// Takes away the one marker that stands there, of either sort.
Result<Track> removeMarker(Track track, const Assets& assets, const Marker& marker);

/// The first marker of this kind that was placed by hand; null if there is none.
const PlacedMarker* placedMarkerOf(const Track& track, MarkerKind kind);

} // namespace chicane
