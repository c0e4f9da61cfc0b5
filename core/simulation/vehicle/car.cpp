#include "core/simulation/vehicle/car.h"

#include "core/geometry/vector_code.h"
#include "core/simulation/physics/contacts.h"
#include "core/simulation/vehicle/drivetrain.h"
#include "core/simulation/vehicle/tyres.h"

namespace chicane {
namespace {

constexpr double restingReach = rideHeight + wheelMounts[0].y;
constexpr double steeringRate = 7;     ///< Full locks a second.
constexpr double creepSpeed = 0.01;    ///< u/s and rad/s
constexpr double maxSpinRate = 10;     ///< rad/s
constexpr double airSpinDamping = 3.5; ///< 1/s
constexpr double airLevelling = 7;     ///< rad/s² for each radian of tilt.

constexpr double beamLevelling = 60;   ///< The same, in a beam.
constexpr double beamSpinDamping = 10; ///< 1/s

Wrench springForces(const CarSpec& spec, const WheelRays& rays, Car& car, Four& loads) {
    const double fullReach = restingReach + spec.suspensionSag;
    const double quarterMass = spec.mass / 4;
    const double stiffness = quarterMass * gravity / spec.suspensionSag;
    const double damping = 2 * spec.suspensionDamping * std::sqrt(stiffness * quarterMass);
    const Body body = car.body;
    Four pushes;
    Four bearings;
    FourVectors forces;
    FourVectors torques;
    CHICANE_VECTOR_LOOP
    for (std::size_t index = 0; index < 4; ++index) {
        const double rising = glm::dot(body.velocityAt(rays.arms[index]), rays.normals[index]);
        pushes[index] = stiffness * (fullReach - rays.distances[index]) - damping * rising;
        bearings[index] = glm::max(0.0, pushes[index]);
        forces.set(index, rays.normals[index] * bearings[index]);
        torques.set(index, glm::cross(rays.arms[index], forces[index]));
    }
    loads = bearings;
    Wrench wrench;
    for (std::size_t index = 0; index < 4; ++index) {
        const double distance = rays.distances[index];
        Wheel& wheel = car.wheels[index];
        wheel.grounded = rays.found(index);
        wheel.reach = std::min(distance, fullReach);
        wheel.sliding = false;
        if (rays.surface(index) == Surface::Magnetic) {
            // It turns the wheel's share of the weight onto itself, and its spring pulls as well as pushes.
            const Vec3 normal = rays.normals[index];
            loads[index] = std::max(pushes[index], quarterMass * gravity);
            wrench.add(normal * (pushes[index] - 3 * stiffness * std::max(0.0, distance - fullReach)),
                       rays.arms[index]);
            wrench.force += (up - normal) * (quarterMass * gravity);
        } else if (wheel.grounded) {
            wrench.force += forces[index];
            wrench.torque += torques[index];
        }
    }
    return wrench;
}

void noteRoad(const WheelRays& rays, Car& car) {
    constexpr double steepCosine = 0.55;
    int count = 0;
    Vec3 sum{0};
    bool isMagnetised = false;
    for (std::size_t index = 0; index < 4; ++index) {
        count += rays.found(index) ? 1 : 0;
        sum += rays.found(index) ? rays.normals[index] : Vec3{0};
        isMagnetised = isMagnetised || rays.surface(index) == Surface::Magnetic;
    }
    car.isMagnetised = isMagnetised;
    if (count >= 3 && sum.y < steepCosine * count) {
        car.roadUp = unitOr(sum, up);
        car.roadUpTicks = ticksPerSecond / 2;
    } else {
        car.roadUpTicks = count >= 3 ? 0 : std::max(0, car.roadUpTicks - 1);
        car.roadUp = car.roadUpTicks > 0 ? car.roadUp : up;
    }
}

void holdOverCrest(const WheelRays& rays, const Mat3& axes, Car& car) {
    // Anything sharper is an edge, which a car should fly off.
    constexpr double sharpestCurvature = 0.01;
    const Vec3 fall = rays.normals[0] + rays.normals[1] - rays.normals[2] - rays.normals[3];
    const double curvature = glm::dot(fall, axes[2]) / (2 * wheelbase);
    if (curvature > 0 && curvature < sharpestCurvature && std::ranges::all_of(car.wheels, &Wheel::grounded)) {
        Vec3& velocity = car.body.velocity;
        velocity -= axes[1] * (std::min(squared(glm::dot(velocity, axes[2])) * curvature, crestHold) * stepSeconds);
    }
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

void beginStep(const Level& level, CarStep& step, WheelRays& rays) {
    constexpr double steeringStep = steeringRate * stepSeconds;
    constexpr double magnetReach = 4;
    Car& car = *step.car;
    car.steering += std::clamp(step.input.steer - car.steering, -steeringStep, steeringStep);
    if (!level.beams.empty() || car.ride.freeTicks > 0) {
        pushAlongBeam(level, car.ride, car.body, stepSeconds);
    }
    step.chassis = MovingBox::of(car.body, chassisHalfSize, step.spec->mass);
    const double fullReach = restingReach + step.spec->suspensionSag;
    rays.aim(step.chassis, fullReach, car.isMagnetised ? fullReach + magnetReach : fullReach);
}

void suspend(const CarStep& step, const WheelRays& rays, Four& loads) {
    Car& car = *step.car;
    noteRoad(rays, car);
    springForces(*step.spec, rays, car, loads).applyTo(step.chassis);
    car.body.velocity.y -= gravity * stepSeconds;
    holdOverCrest(rays, step.chassis.axes, car);
    if (car.ride.held()) {
        bearWeight(car.ride, car.body, borneShare(car), stepSeconds);
    }
}

void steady(const Level& level, const CarStep& step) {
    Car& car = *step.car;
    const auto& [frontLeft, frontRight, rearLeft, rearRight] = car.wheels;
    if (!(frontLeft.grounded || rearLeft.grounded) || !(frontRight.grounded || rearRight.grounded)) {
        steadyInAir(step.chassis.axes, car);
    }
    if (car.ride.held() && !car.grounded()) {
        steerInBeam(level, car);
    }
    // Static friction: without it a parked car would creep down a slope by what each step's tyres leave over.
    if (step.input.throttle == 0 && car.grounded() && lengthSquared(car.body.velocity) < squared(creepSpeed) &&
        lengthSquared(car.body.angularVelocity) < squared(creepSpeed)) {
        car.body.velocity = car.body.angularVelocity = Vec3{0};
    }
    if (lengthSquared(car.body.angularVelocity) > squared(maxSpinRate)) {
        car.body.angularVelocity *= maxSpinRate / glm::length(car.body.angularVelocity);
    }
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

CHICANE_VECTOR_CODE void driveCars(const Level& level, std::span<CarStep> cars) {
    std::array<WheelRays, maxRacers> allRays;
    std::array<Tyres, maxRacers> allTyres;
    // A car's step is one long chain, each link waiting for the last. Taking the cars through each stage in turn
    // gives the processor other work while it waits.
    const auto forEachCar = [&](const auto& stage) {
        for (std::size_t index = 0; index < cars.size(); ++index) {
            stage(cars[index], allRays[index], allTyres[index]);
        }
    };
    forEachCar([&](CarStep& step, WheelRays& rays, Tyres&) { beginStep(level, step, rays); });
    forEachCar([&](const CarStep& step, WheelRays& rays, Tyres&) {
        step.vicinity->probe(level, step.spec->filter, step.chassis, rays);
    });
    forEachCar([](const CarStep&, WheelRays& rays, Tyres&) { rays.cast(); });
    forEachCar([](const CarStep& step, const WheelRays& rays, Tyres& tyres) { suspend(step, rays, tyres.loads); });
    forEachCar([](const CarStep& step, const WheelRays&, Tyres& tyres) { tyres.takeControls(step); });
    forEachCar([](const CarStep& step, const WheelRays& rays, Tyres& tyres) { tyres.findSlip(step, rays); });
    forEachCar([](const CarStep& step, const WheelRays& rays, Tyres& tyres) { tyres.findGrip(step, rays); });
    forEachCar([](const CarStep& step, const WheelRays& rays, const Tyres& tyres) { tyres.push(step, rays); });
    forEachCar([&](CarStep& step, const WheelRays& rays, const Tyres&) {
        steady(level, step);
        step.isNearWorld = rays.mayTouch(step.chassis);
    });
}

} // namespace chicane
