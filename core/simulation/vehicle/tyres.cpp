#include "core/simulation/vehicle/tyres.h"

#include "core/geometry/vector_code.h"
#include "core/simulation/physics/surface_feel.h"
#include "core/simulation/vehicle/drivetrain.h"

namespace chicane {
namespace {

constexpr double maxLoadShare = 1.6;     ///< Of its resting load, that a tyre can turn into grip.
constexpr double handbrakeGrip = 0.45;   ///< Share of the rear tyres' sideways grip that is left.
constexpr double frontBrakeShare = 0.74; ///< Braking lightens the rear, which would otherwise let go first.

double thrustShare(Drive drive, bool isFront) {
    if (drive == Drive::All) {
        return 0.25;
    }
    return (drive == Drive::Front) == isFront ? 0.5 : 0;
}

/// A rear wheel loses its drive as it slides, so that a throttle held down drifts the tail and does not spin the car.
double slideRelief(double rolling, double slipping) {
    constexpr double fullPowerSlip = 0.2;
    constexpr double noPowerSlip = 0.4;
    const double slip = std::abs(slipping) / glm::max(std::abs(rolling), 10.0);
    return glm::clamp((noPowerSlip - slip) / (noPowerSlip - fullPowerSlip), 0.0, 1.0);
}

constexpr Four fronts{1, 1, 0, 0};

} // namespace

void Tyres::takeControls(const CarStep& step) {
    Car& car = *step.car;
    const double speed = glm::dot(car.body.velocity, step.chassis.axes[2]);
    m_steering = portable::sinAndCos(car.steering * steeringLockRadians(*step.spec, speed));
    m_pedals = runDrivetrain(*step.spec, step.input.throttle, speed, car);
}

// The loops below have no branch, and only choose between numbers, so that all four wheels are worked out together.
// They read copies, so the compiler knows that no result overwrites one.

void Tyres::findSlip(const CarStep& step, const WheelRays& rays) {
    const Body body = step.car->body;
    const Mat3 axes = step.chassis.axes;
    const auto [steerSine, steerCosine] = m_steering;
    CHICANE_VECTOR_LOOP
    for (std::size_t index = 0; index < 4; ++index) {
        const bool isFront = fronts[index] > 0;
        const Vec3 normal = rays.normals[index];
        // The inner wheel turns further, so that both circle the same point and do not scrub.
        const double ahead = steerCosine + steerSine * wheelsLeft[index] / wheelbase;
        const Vec3 steered = axes[2] * (isFront ? ahead : 1) - axes[0] * (isFront ? steerSine : 0);
        const Vec3 across = glm::normalize(glm::cross(normal, steered));
        const Vec3 along = glm::cross(across, normal);
        const Vec3 velocity = body.velocityAt(rays.arms[index]);
        m_across.set(index, across);
        m_along.set(index, along);
        m_rolling[index] = glm::dot(velocity, along);
        m_slipping[index] = glm::dot(velocity, across);
    }
}

void Tyres::findGrip(const CarStep& step, const WheelRays& rays) {
    constexpr Four brakeShares{frontBrakeShare, frontBrakeShare, 1 - frontBrakeShare, 1 - frontBrakeShare};
    const CarSpec spec = *step.spec;
    const Pedals pedals = m_pedals;
    const std::array feels{feelOf(rays.surface(0)), feelOf(rays.surface(1)), feelOf(rays.surface(2)),
                           feelOf(rays.surface(3))};
    const Four grips{feels[0].grip, feels[1].grip, feels[2].grip, feels[3].grip};
    const Four drags{feels[0].drag, feels[1].drag, feels[2].drag, feels[3].drag};
    const double handbrake = step.input.handbrake ? 1 : 0;
    const double rearGripShare = spec.rearGripShare;
    const double frontThrustShare = thrustShare(spec.drive, true);
    const double rearThrustShare = thrustShare(spec.drive, false);
    const double quarterMass = spec.mass / 4;
    const double lockedBraking = quarterMass * spec.braking;
    // The force for each u/s that stops a wheel's share of the car within the step. Friction never exceeds it.
    const double stopping = quarterMass * ticksPerSecond;
    CHICANE_VECTOR_LOOP
    for (std::size_t index = 0; index < 4; ++index) {
        const bool isFront = fronts[index] > 0;
        const bool locked = handbrake > fronts[index];
        const double rolling = m_rolling[index];
        const double slipping = m_slipping[index];
        const double load = glm::min(loads[index], maxLoadShare * quarterMass * gravity);
        const double grip = load * spec.grip * grips[index] * (isFront ? 1 : rearGripShare);
        const double footBraking = spec.mass / 2 * brakeShares[index] * pedals.braking;
        const double braking = locked ? lockedBraking : footBraking;
        const double relief = slideRelief(rolling, slipping);
        const double drive =
            spec.mass * pedals.thrust * (isFront ? frontThrustShare : rearThrustShare) * (isFront ? 1 : relief);
        const double thrust = locked ? 0 : drive;
        const double wanted = thrust - glm::clamp(rolling * stopping, -braking, braking);
        const double forwards = glm::clamp(wanted, -grip, grip);

        // Driving and braking take only part of what a friction circle would, so a car still steers under both.
        const double circleShare = thrust != 0 ? 0.9 : 0.5;
        const double sideGrip =
            std::sqrt(squared(grip) - circleShare * squared(forwards)) * (locked ? handbrakeGrip : 1);
        const double slipSlope = grip * spec.corneringStiffness / glm::max(std::abs(rolling), 1e-3);
        const double cornering = -slipping * glm::min(slipSlope, stopping);
        const double sideways = glm::clamp(cornering, -sideGrip, sideGrip);

        m_forwards[index] = forwards - rolling * drags[index] * quarterMass;
        m_sideways[index] = sideways;
        m_slides[index] =
            glm::max(locked ? std::abs(rolling) - 5 : 0, cornering != sideways ? std::abs(slipping) - 8 : 0);
        m_spinsRadians[index] = (locked ? 0 : rolling) / wheelRadius * stepSeconds;
    }
}

void Tyres::push(const CarStep& step, const WheelRays& rays) const {
    FourVectors forces;
    FourVectors torques;
    CHICANE_VECTOR_LOOP
    for (std::size_t index = 0; index < 4; ++index) {
        const Vec3 normal = rays.normals[index];
        const Vec3 arm = rays.arms[index];
        // The mount keeps its resting leverage. If that grew as the car leaned, a kerb in a bend would roll it.
        const Vec3 lever = arm + normal * (wheelMounts[0].y - glm::dot(arm, normal));
        const Vec3 force = m_along[index] * m_forwards[index] + m_across[index] * m_sideways[index];
        forces.set(index, force);
        torques.set(index, glm::cross(lever, force));
    }
    Wrench wrench;
    for (std::size_t index = 0; index < 4; ++index) {
        if (Wheel& wheel = step.car->wheels[index]; wheel.grounded) {
            wrench.force += forces[index];
            wrench.torque += torques[index];
            wheel.sliding = m_slides[index] > 0;
            wheel.spinRadians += m_spinsRadians[index];
        }
    }
    wrench.applyTo(step.chassis);
}

} // namespace chicane
