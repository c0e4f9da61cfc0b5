#pragma once

#include "core/simulation/vehicle/car.h"

namespace chicane {

inline constexpr double idleRpm = 900;
inline constexpr double redlineRpm = 7000;

/// What the pedals ask of the wheels, as accelerations of the whole car in u/s².
struct Pedals {
    double thrust = 0; ///< Negative in reverse.
    double braking = 0;
};

/// Changes gear, follows the revs, and reads a throttle against the direction of travel as the brake.
Pedals runDrivetrain(const CarSpec& spec, double throttle, double forwardSpeed, Car& car);

} // namespace chicane
