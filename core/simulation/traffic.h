#pragma once

#include "core/simulation/driver_view.h"

namespace chicane {

/// Moves the driver towards a lane that is clear of the cars and the moving solids nearby, and returns the speed at
/// which it runs into none. `roadSpeed` is what the road allows, and matters only among moving solids.
double passTraffic(const DriverView& view, double roadSpeed);

} // namespace chicane
