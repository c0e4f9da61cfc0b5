#include "core/simulation/vehicle/tyres.h"

#include "core/geometry/vector_code.h"
#include "core/simulation/physics/surface_feel.h"
#include "core/simulation/vehicle/drivetrain.h"

namespace chicane {
namespace {

constexpr double maxLoadShare = 1.6;     ///< Of its resting load, that a tyre can turn into grip.
constexpr double handbrakeGrip = 0.45;   ///< Share of the rear tyres' sideways grip that is left.
constexpr double frontBrakeShare = 0.74; ///< Braking lightens the rear, which would otherwise let go first.

/// A number for each wheel.
using Four = std::array<double, 4>;

/// A vector for each wheel, laid out for vector instructions.
struct FourVectors {
    Four x;
    Four y;
    Four z;

    Vec3 operator[](std::size_t wheel) const { return {x[wheel], y[wheel], z[wheel]}; }
    void set(std::size_t wheel, const Vec3& vector) {
        x[wheel] = vector.x;
        y[wheel] = vector.y;
        z[wheel] = vector.z;
    }
};

/// All that the tyres' forces follow from. These are copies, so the compiler knows that no result overwrites one.
struct TyreSetting {
    CarSpec spec;
    Body body;
    Mat3 axes;
    Pedals pedals;
    portable::SinAndCos steering;
    double handbrake; ///< 1 or 0.
    double frontThrustShare;
    double rearThrustShare;
    FourVectors normals;
    FourVectors arms;
    Four loads;
    Four grips;
    Four drags;
};

struct TyreResults {
    FourVectors forces;
    FourVectors torques;
    Four slides; ///< Positive for one that slides.
    Four spinsRadians;
};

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

/// The loop has no branch, and only chooses between numbers, so that all four wheels are worked out together.
TyreResults workTyres(const TyreSetting& setting) {
    constexpr Four fronts{1, 1, 0, 0};
    constexpr Four lefts{wheelMounts[0].x, wheelMounts[1].x, wheelMounts[2].x, wheelMounts[3].x};
    constexpr Four brakeShares{frontBrakeShare, frontBrakeShare, 1 - frontBrakeShare, 1 - frontBrakeShare};
    const CarSpec& spec = setting.spec;
    const auto [steerSine, steerCosine] = setting.steering;
    const double rearGripShare = spec.rearGripShare;
    const double frontThrustShare = setting.frontThrustShare;
    const double rearThrustShare = setting.rearThrustShare;
    const double quarterMass = spec.mass / 4;
    const double lockedBraking = quarterMass * spec.braking;
    // The force for each u/s that stops a wheel's share of the car within the step. Friction never exceeds it.
    const double stopping = quarterMass * ticksPerSecond;
    TyreResults results;
    CHICANE_VECTOR_LOOP
    for (std::size_t index = 0; index < 4; ++index) {
        const bool isFront = fronts[index] > 0;
        const bool locked = setting.handbrake > fronts[index];
        const Vec3 normal = setting.normals[index];
        const Vec3 arm = setting.arms[index];
        // The inner wheel turns further, so that both circle the same point and do not scrub.
        const double ahead = steerCosine + steerSine * lefts[index] / wheelbase;
        const Vec3 steered = setting.axes[2] * (isFront ? ahead : 1) - setting.axes[0] * (isFront ? steerSine : 0);
        const Vec3 across = glm::normalize(glm::cross(normal, steered));
        const Vec3 along = glm::cross(across, normal);
        const Vec3 velocity = setting.body.velocityAt(arm);
        const double rolling = glm::dot(velocity, along);
        const double slipping = glm::dot(velocity, across);

        const double load = glm::min(setting.loads[index], maxLoadShare * quarterMass * gravity);
        const double grip = load * spec.grip * setting.grips[index] * (isFront ? 1 : rearGripShare);
        const double footBraking = spec.mass / 2 * brakeShares[index] * setting.pedals.braking;
        const double braking = locked ? lockedBraking : footBraking;
        const double relief = slideRelief(rolling, slipping);
        const double drive =
            spec.mass * setting.pedals.thrust * (isFront ? frontThrustShare : rearThrustShare) * (isFront ? 1 : relief);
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

        const double drag = rolling * setting.drags[index] * quarterMass;
        // The mount keeps its resting leverage. If that grew as the car leaned, a kerb in a bend would roll it.
        const Vec3 lever = arm + normal * (wheelMounts[0].y - glm::dot(arm, normal));
        const Vec3 force = along * (forwards - drag) + across * sideways;
        results.forces.set(index, force);
        results.torques.set(index, glm::cross(lever, force));
        results.slides[index] =
            glm::max(locked ? std::abs(rolling) - 5 : 0, cornering != sideways ? std::abs(slipping) - 8 : 0);
        results.spinsRadians[index] = (locked ? 0 : rolling) / wheelRadius * stepSeconds;
    }
    return results;
}

} // namespace

Wrench tyreForces(const CarSpec& spec, const Input& input, const Footing& footing, const Mat3& axes, Car& car) {
    const double speed = glm::dot(car.body.velocity, axes[2]);
    const auto ofEach = [](const auto& list, const auto& part) {
        return Four{part(list[0]), part(list[1]), part(list[2]), part(list[3])};
    };
    const auto vectorsOf = [&](const auto& list, const auto& part) {
        return FourVectors{ofEach(list, [&](const auto& item) { return part(item).x; }),
                           ofEach(list, [&](const auto& item) { return part(item).y; }),
                           ofEach(list, [&](const auto& item) { return part(item).z; })};
    };
    const TyreResults results = workTyres({
        .spec = spec,
        .body = car.body,
        .axes = axes,
        .pedals = runDrivetrain(spec, input.throttle, speed, car),
        .steering = portable::sinAndCos(car.steering * steeringLockRadians(spec, speed)),
        .handbrake = input.handbrake ? 1.0 : 0.0,
        .frontThrustShare = thrustShare(spec.drive, true),
        .rearThrustShare = thrustShare(spec.drive, false),
        .normals = vectorsOf(footing.hits, [](const RayHit& hit) { return hit.normal; }),
        .arms = vectorsOf(footing.arms, [](const Vec3& arm) { return arm; }),
        .loads = footing.loads,
        .grips = ofEach(footing.hits, [](const RayHit& hit) { return feelOf(hit.surface).grip; }),
        .drags = ofEach(footing.hits, [](const RayHit& hit) { return feelOf(hit.surface).drag; }),
    });
    Wrench wrench;
    for (std::size_t index = 0; index < 4; ++index) {
        if (Wheel& wheel = car.wheels[index]; wheel.grounded) {
            wrench.force += results.forces[index];
            wrench.torque += results.torques[index];
            wheel.sliding = results.slides[index] > 0;
            wheel.spinRadians += results.spinsRadians[index];
        }
    }
    return wrench;
}

} // namespace chicane
