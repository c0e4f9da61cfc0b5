#pragma once

#include "widgets/gestures/pointer.h"

namespace chicane {

/// From -90, straight down, to 90.
double climbDegrees(const Vec3& direction);

/// Tips a velocity up or down by as far as the pointer has moved up or down the view, right over if need be.
Vec3 tilted(const Vec3& velocity, const Pointer& pressed, const Pointer& pointer);

/// The velocity that the pointer drags out from a point to its handle. It keeps the point's rate of climb.
Vec3 draggedVelocity(const BeamPoint& point, const Pointer& pointer);
/// The same for a point that has only a direction.
Vec3 draggedVelocity(const WallPoint& point, const Pointer& pointer);

} // namespace chicane
