#include "core/simulation/vehicle/drivetrain.h"

namespace chicane {
namespace {

constexpr double crawlSpeed = 1.5; ///< u/s. Below it the brake becomes reverse, and a coasting car stops.
constexpr double reverseSpeedShare = 0.3;
constexpr double topGearThrustShare = 0.62;
constexpr double coastBraking = 5; ///< u/s²
constexpr double revResponse = 18; ///< 1/s

double gearTopSpeed(const CarSpec& spec, int gear) {
    return spec.topSpeed * (gear < 0 ? reverseSpeedShare : gear / spec.gears);
}

int nextGear(const CarSpec& spec, int gear, double throttle, double speed) {
    if (throttle < 0 && speed < crawlSpeed) {
        return -1;
    }
    if (gear < 0) {
        return speed > crawlSpeed || (throttle > 0 && speed > -crawlSpeed) ? 1 : -1;
    }
    if (gear + 1 <= spec.gears && speed > 0.95 * gearTopSpeed(spec, gear)) {
        return gear + 1;
    }
    // The gap between the two thresholds keeps the gearbox from hunting.
    return gear > 1 && speed < 0.8 * gearTopSpeed(spec, gear - 1) ? gear - 1 : gear;
}

double fullThrust(const CarSpec& spec, int gear, double speed) {
    const double limit = spec.topSpeed * (gear < 0 ? reverseSpeedShare : 1);
    const double headroom = std::max(0.0, 1 - squared(squared(squared(speed / limit))));
    const double gearShare = gear <= 1 ? 0 : (gear - 1) / (spec.gears - 1);
    return spec.acceleration * headroom * glm::mix(1.0, topGearThrustShare, gearShare);
}

} // namespace

Pedals runDrivetrain(const CarSpec& spec, double throttle, double forwardSpeed, Car& car) {
    car.gear = nextGear(spec, car.gear, throttle, forwardSpeed);
    const bool driving = throttle * car.gear > 0 && (car.gear < 0 || forwardSpeed > -crawlSpeed);

    const double wheelRevs = std::min(1.0, std::abs(forwardSpeed) / gearTopSpeed(spec, car.gear));
    const double revs = driving && !car.grounded() ? 1 : wheelRevs;
    car.rpm += (glm::mix(idleRpm, redlineRpm, revs) - car.rpm) * revResponse * stepSeconds;

    if (driving) {
        return {throttle * fullThrust(spec, car.gear, forwardSpeed), 0};
    }
    if (throttle != 0) {
        return {0, std::max(coastBraking, std::abs(throttle) * spec.braking)};
    }
    const bool parked = std::abs(forwardSpeed) < crawlSpeed && !car.ride.held();
    return {0, parked ? spec.braking : coastBraking};
}

} // namespace chicane
