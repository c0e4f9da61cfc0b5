#include "core/simulation/car.h"

#include "core/level/level_queries.h"
#include "core/simulation/drivetrain.h"
#include "core/simulation/physics/contacts.h"
#include "core/simulation/physics/surface_feel.h"

namespace chicane {
namespace {

constexpr double restingReach = rideHeight + wheelMounts[0].y;
constexpr double steeringRate = 7;       ///< Full locks a second.
constexpr double maxLoadShare = 1.6;     ///< Of its resting load, that a tyre can turn into grip.
constexpr double handbrakeGrip = 0.45;   ///< Share of the rear tyres' sideways grip that is left.
constexpr double frontBrakeShare = 0.74; ///< Braking lightens the rear, which would otherwise let go first.
constexpr double creepSpeed = 0.01;      ///< u/s and rad/s
constexpr double maxSpinRate = 10;       ///< rad/s
constexpr double airSpinDamping = 3.5;   ///< 1/s
constexpr double airLevelling = 7;       ///< rad/s² for each radian of tilt.

constexpr double beamLevelling = 60;   ///< The same, in a beam.
constexpr double beamSpinDamping = 10; ///< 1/s

struct Footing {
    std::array<Vec3, 4> arms;
    std::array<RayHit, 4> hits;
    std::array<double, 4> loads{};
    bool chassisNear = false;
};

Footing findFooting(const Level& level, const CarSpec& spec, const MovingBox& chassis, bool isMagnetised) {
    constexpr double magnetReach = 4;
    const double fullReach = restingReach + spec.suspensionSag;
    const double longestReach = isMagnetised ? fullReach + magnetReach : fullReach;
    const Vec3 down = -chassis.axes[1];
    const Vec3& position = chassis.body->position;
    Footing footing;
    std::array<Vec3, 4> mounts;
    Box region = sweptBounds(chassis).grown(0.1);
    for (std::size_t wheel = 0; wheel < 4; ++wheel) {
        footing.arms[wheel] = chassis.axes * wheelMounts[wheel];
        mounts[wheel] = position + footing.arms[wheel];
        region.include(mounts[wheel] + down * longestReach);
    }
    const Vec3 raysMiddle = position + down * (longestReach / 2 - wheelMounts[0].y);
    const double raysRadius = glm::length(flat(wheelMounts[0]) + up * (longestReach / 2)) + 0.01;
    // The slack covers what the springs and tyres add to the velocity later in this step.
    const double margin = contactMargin(chassis) + 0.1;
    forEachTriangleNear(level, region, spec.filter, [&](const Triangle& triangle, Surface surface) {
        footing.chassisNear = footing.chassisNear || canReachPlane(chassis, triangle, margin);
        if (glm::dot(triangle.normal, down) > -0.5) {
            return;
        }
        const RayTarget target(triangle, down);
        if (target.isClearOf(raysMiddle, raysRadius)) {
            return;
        }
        const double reach = surface == Surface::Magnetic ? longestReach : fullReach;
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            const double distance = target.distanceFrom(mounts[wheel], std::min(reach, footing.hits[wheel].distance));
            if (distance < footing.hits[wheel].distance) {
                footing.hits[wheel] = {distance, triangle.normal, surface};
            }
        }
    });
    return footing;
}

/// The wheels' forces, summed so that no wheel sees another's.
struct Wrench {
    Vec3 force{0};
    Vec3 torque{0};

    void add(const Vec3& push, const Vec3& arm) {
        force += push;
        torque += glm::cross(arm, push);
    }

    void applyTo(const MovingBox& chassis) const {
        chassis.body->velocity += force * (chassis.inverseMass * stepSeconds);
        chassis.body->angularVelocity += chassis.spinFrom(torque * stepSeconds);
    }
};

Wrench springForces(const CarSpec& spec, Footing& footing, Car& car) {
    const double fullReach = restingReach + spec.suspensionSag;
    const double quarterMass = spec.mass / 4;
    const double stiffness = quarterMass * gravity / spec.suspensionSag;
    const double damping = 2 * spec.suspensionDamping * std::sqrt(stiffness * quarterMass);
    Wrench wrench;
    for (std::size_t index = 0; index < 4; ++index) {
        const RayHit& hit = footing.hits[index];
        Wheel& wheel = car.wheels[index];
        wheel.grounded = hit.found();
        wheel.reach = std::min(hit.distance, fullReach);
        wheel.sliding = false;
        if (wheel.grounded) {
            const double rising = glm::dot(car.body.velocityAt(footing.arms[index]), hit.normal);
            const double push = stiffness * (fullReach - hit.distance) - damping * rising;
            if (hit.surface == Surface::Magnetic) {
                // It turns the wheel's share of the weight onto itself, and its spring pulls as well as pushes.
                footing.loads[index] = std::max(push, quarterMass * gravity);
                wrench.add(hit.normal * (push - 3 * stiffness * std::max(0.0, hit.distance - fullReach)),
                           footing.arms[index]);
                wrench.force += (up - hit.normal) * (quarterMass * gravity);
            } else {
                footing.loads[index] = std::max(0.0, push);
                wrench.add(hit.normal * footing.loads[index], footing.arms[index]);
            }
        }
    }
    return wrench;
}

void noteRoad(const Footing& footing, Car& car) {
    constexpr double steepCosine = 0.55;
    int count = 0;
    Vec3 sum{0};
    car.isMagnetised = false;
    for (const RayHit& hit : footing.hits) {
        count += hit.found() ? 1 : 0;
        sum += hit.found() ? hit.normal : Vec3{0};
        car.isMagnetised = car.isMagnetised || hit.surface == Surface::Magnetic;
    }
    if (count >= 3 && sum.y < steepCosine * count) {
        car.roadUp = unitOr(sum, up);
        car.roadUpTicks = ticksPerSecond / 2;
    } else {
        car.roadUpTicks = count >= 3 ? 0 : std::max(0, car.roadUpTicks - 1);
        car.roadUp = car.roadUpTicks > 0 ? car.roadUp : up;
    }
}

void holdOverCrest(const Footing& footing, const Mat3& axes, Body& body) {
    // Anything sharper is an edge, which a car should fly off.
    constexpr double sharpestCurvature = 0.01;
    const auto& [frontLeft, frontRight, rearLeft, rearRight] = footing.hits;
    const Vec3 fall = frontLeft.normal + frontRight.normal - rearLeft.normal - rearRight.normal;
    const double curvature = glm::dot(fall, axes[2]) / (2 * wheelbase);
    if (curvature > 0 && curvature < sharpestCurvature && std::ranges::all_of(footing.hits, &RayHit::found)) {
        body.velocity -=
            axes[1] * (std::min(squared(glm::dot(body.velocity, axes[2])) * curvature, crestHold) * stepSeconds);
    }
}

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
    const double slip = std::abs(slipping) / std::max(std::abs(rolling), 10.0);
    return std::clamp((noPowerSlip - slip) / (noPowerSlip - fullPowerSlip), 0.0, 1.0);
}

Wrench tyreForces(const CarSpec& spec, const Input& input, const Footing& footing, const Mat3& axes, Car& car) {
    const double speed = glm::dot(car.body.velocity, axes[2]);
    const Pedals pedals = runDrivetrain(spec, input.throttle, speed, car);
    const double steerRadians = car.steering * steeringLockRadians(spec, speed);
    const double steerSine = portable::sin(steerRadians);
    const double steerCosine = portable::cos(steerRadians);
    const double quarterMass = spec.mass / 4;
    // The force for each u/s that stops a wheel's share of the car within the step. Friction never exceeds it.
    const double stopping = quarterMass * ticksPerSecond;

    Wrench wrench;
    for (std::size_t index = 0; index < 4; ++index) {
        Wheel& wheel = car.wheels[index];
        if (!wheel.grounded) {
            continue;
        }
        const bool isFront = index < 2;
        const bool locked = input.handbrake && !isFront;
        const RayHit& hit = footing.hits[index];
        const SurfaceFeel feel = feelOf(hit.surface);
        // The inner wheel turns further, so that both circle the same point and do not scrub.
        const Vec3 steered =
            axes[2] * (steerCosine + steerSine * wheelMounts[index].x / wheelbase) - axes[0] * steerSine;
        const Vec3 across = glm::normalize(glm::cross(hit.normal, isFront ? steered : axes[2]));
        const Vec3 along = glm::cross(across, hit.normal);
        const Vec3 velocity = car.body.velocityAt(footing.arms[index]);
        const double rolling = glm::dot(velocity, along);
        const double slipping = glm::dot(velocity, across);

        const double load = std::min(footing.loads[index], maxLoadShare * quarterMass * gravity);
        const double grip = load * spec.grip * feel.grip * (isFront ? 1 : spec.rearGripShare);
        const double brakeShare = isFront ? frontBrakeShare : 1 - frontBrakeShare;
        const double braking = locked ? quarterMass * spec.braking : spec.mass / 2 * brakeShare * pedals.braking;
        const double power = isFront ? 1 : slideRelief(rolling, slipping);
        const double thrust = locked ? 0 : spec.mass * pedals.thrust * thrustShare(spec.drive, isFront) * power;
        const double wanted = thrust - std::clamp(rolling * stopping, -braking, braking);
        const double forwards = std::clamp(wanted, -grip, grip);

        // Driving and braking take only part of what a friction circle would, so a car still steers under both.
        const double circleShare = thrust != 0 ? 0.9 : 0.5;
        const double sideGrip =
            std::sqrt(squared(grip) - circleShare * squared(forwards)) * (locked ? handbrakeGrip : 1);
        const double slipSlope = grip * spec.corneringStiffness / std::max(std::abs(rolling), 1e-3);
        const double cornering = -slipping * std::min(slipSlope, stopping);
        const double sideways = std::clamp(cornering, -sideGrip, sideGrip);

        const double drag = rolling * feel.drag * quarterMass;
        // The mount keeps its resting leverage. If that grew as the car leaned, a kerb in a bend would roll it.
        const Vec3& arm = footing.arms[index];
        const Vec3 lever = arm + hit.normal * (wheelMounts[index].y - glm::dot(arm, hit.normal));
        wrench.add(along * (forwards - drag) + across * sideways, lever);
        wheel.sliding = (locked && std::abs(rolling) > 5) || (std::abs(slipping) > 8 && cornering != sideways);
        wheel.spinRadians += locked ? 0 : rolling / wheelRadius * stepSeconds;
    }
    return wrench;
}

/// Calms and levels a car that is flying or up on one side, so that it comes down on its wheels. It adds no force.
void steadyInAir(const Mat3& axes, Car& car) {
    const Vec3 tilt = glm::dot(axes[1], car.roadUp) > 0 ? glm::cross(axes[1], car.roadUp) : Vec3{0};
    // In a beam it points the way that it is going, right over in a loop. Its axles stay level: a helix would else
    // roll it a little further with each turn.
    const Vec3& tangent = car.ride.midTangent;
    const Vec3 roll = tangent * (glm::dot(glm::cross(axes[1], up), tangent) * (axes[1].y > 0 ? 1 : -1));
    const Vec3 course = unitOr(car.body.velocity, tangent);
    const Vec3 aim = glm::dot(axes[2], course) > 0 ? glm::cross(axes[2], course) : Vec3{0};
    const Vec3 inBeam = (roll + aim) * beamLevelling - car.body.angularVelocity * beamSpinDamping;
    const Vec3 torque =
        glm::mix(tilt * airLevelling, inBeam, car.ride.weight) - car.body.angularVelocity * airSpinDamping;
    car.body.angularVelocity += torque * stepSeconds;
}

/// With no tyres on the ground, steering slides a car across the beam that carries it. Held straight it stops
/// drifting, or the least error on entering a long helix would take it out through the side.
/// It also settles to where it would stand on a road under the beam, so that it comes off level with a deck.
void steerInBeam(const Level& level, Car& car) {
    constexpr double settlingRate = 3;   ///< 1/s
    constexpr double fastestSlide = 12;  ///< u/s
    constexpr double strongestPush = 30; ///< u/s²

    const Vec3& tangent = car.ride.midTangent;
    const Vec3 right = unitOr(glm::cross(tangent, car.body.upward()), Vec3{0});
    const double shortfall = car.steering * fastestSlide - glm::dot(car.body.velocity, right);
    const double mostChange = strongestPush * car.ride.weight * stepSeconds;
    car.body.velocity += right * std::clamp(shortfall, -mostChange, mostChange);

    const BeamPath& beam = *level.beams[car.ride.beam];
    const Vec3 above = glm::cross(right, tangent);
    const double seat = -std::min(beamRideHeight - rideHeight - 0.25, beam.spec().radius / 4);
    const double height = glm::dot(car.body.position - beam.frameAt(car.ride.place).position, above);
    const double wantedRise = std::clamp((seat - height) * settlingRate, -fastestSlide, fastestSlide);
    car.body.velocity +=
        above * std::clamp(wantedRise - glm::dot(car.body.velocity, above), -2 * mostChange, 2 * mostChange);
}

/// A level beam leaves a car's weight on its wheels, so that it can still be steered.
double borneShare(const Car& car) {
    constexpr double fullLiftSlope = 0.05;
    return car.grounded() ? std::clamp(car.ride.midTangent.y / fullLiftSlope, 0.0, 1.0) : 1;
}

} // namespace

Car carAt(const Placement& ground, const Vec3& normal) {
    Car car;
    car.body.position = ground.position + normal * rideHeight;
    car.body.orientation = Quat(up, normal) * ground.rotation();
    car.wheels.fill({restingReach, 0, true, false});
    car.rpm = idleRpm;
    return car;
}

Car carOnStunt(const Placement& road) {
    Car car = carAt({});
    car.body = {road.toWorld(up * rideHeight), road.rotation()};
    return car;
}

double steeringLockRadians(const CarSpec& spec, double speed) {
    const double gripLimit = wheelbase * spec.grip * gravity / std::max(squared(speed), 1.0);
    return std::min(spec.steeringLockDegrees * pi / 180, gripLimit + 0.3 / spec.corneringStiffness);
}

Box sweptBounds(const MovingBox& chassis) {
    Box bounds = chassis.bounds();
    const Vec3 travel = chassis.body->velocity * stepSeconds;
    bounds.include(Box{bounds.min + travel, bounds.max + travel});
    return bounds.grown(contactMargin(chassis));
}

bool driveCar(const Level& level, const CarSpec& spec, const Input& input, Car& car, MovingBox& chassis) {
    constexpr double steeringStep = steeringRate * stepSeconds;
    car.steering += std::clamp(input.steer - car.steering, -steeringStep, steeringStep);
    pushAlongBeam(level, car.ride, car.body, stepSeconds);
    chassis = MovingBox::of(car.body, chassisHalfSize, spec.mass);

    Footing footing = findFooting(level, spec, chassis, car.isMagnetised);
    noteRoad(footing, car);
    springForces(spec, footing, car).applyTo(chassis);
    car.body.velocity.y -= gravity * stepSeconds;
    holdOverCrest(footing, chassis.axes, car.body);
    bearWeight(car.ride, car.body, borneShare(car), stepSeconds);
    tyreForces(spec, input, footing, chassis.axes, car).applyTo(chassis);
    const auto& [frontLeft, frontRight, rearLeft, rearRight] = car.wheels;
    if (!(frontLeft.grounded || rearLeft.grounded) || !(frontRight.grounded || rearRight.grounded)) {
        steadyInAir(chassis.axes, car);
    }
    if (car.ride.held() && !car.grounded()) {
        steerInBeam(level, car);
    }
    // Static friction: without it a parked car would creep down a slope by what each step's tyres leave over.
    if (input.throttle == 0 && car.grounded() && lengthSquared(car.body.velocity) < squared(creepSpeed) &&
        lengthSquared(car.body.angularVelocity) < squared(creepSpeed)) {
        car.body.velocity = car.body.angularVelocity = Vec3{0};
    }
    if (lengthSquared(car.body.angularVelocity) > squared(maxSpinRate)) {
        car.body.angularVelocity *= maxSpinRate / glm::length(car.body.angularVelocity);
    }
    return footing.chassisNear;
}

} // namespace chicane
