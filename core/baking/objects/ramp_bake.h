#pragma once

#include "core/level/contents.h"

namespace chicane {

/// Adds a ramp's mesh, solid and outline.
void addRamp(Contents& contents, const RampOutline& ramp);

/// The top of a ramp: chevrons that point up the slope, with v running from the foot to the lip.
Texture rampTexture(double width, double length);

} // namespace chicane
