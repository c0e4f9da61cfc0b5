#pragma once

#include "core/simulation/physics/beam_force.h"

#include <optional>

namespace chicane {

/// Lets the force fields and teleporters act on a body that has just moved. Its shape is a box of this half size,
/// grown by the radius. If it was teleported, this returns where it was taken from.
std::optional<Vec3> meetDevices(const Level& level, const Vec3& movedFrom, const Vec3& halfSize, double radius,
                                Body& body, BeamRide& ride);

} // namespace chicane
