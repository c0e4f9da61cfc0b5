#pragma once

#include "core/model/objects.h"

/// Things that are drawn, but that cars do not meet.
namespace chicane {

/// Adds the marker, and a line on the ground under a banner in its colour.
void addMarker(Contents& contents, const PlacedMarker& marker);

Colour colourOf(MarkerKind kind);

/// Stands where a tile is missing.
std::shared_ptr<const Mesh> placeholderMesh();

} // namespace chicane
