#pragma once

#include "core/level/level.h"
#include "core/simulation/physics/beam_force.h"
#include "core/simulation/physics/body.h"
#include "core/simulation/physics/vicinity.h"

namespace chicane {

/// Over a smooth crest a car is held to the road by up to this much besides its weight, in u/s². Without it the
/// default car would leave a slope's crest at top speed, and land hard in its foot.
inline constexpr double crestHold = 25;

/// All that a person or a computer driver can do to a car.
struct Input {
    double throttle = 0; ///< 1 is full ahead; -1 brakes, then reverses.
    double steer = 0;    ///< 1 is full right.
    bool handbrake = false;
    bool respawn = false;

    bool operator==(const Input&) const = default;
};

struct Wheel {
    double reach = 0; ///< From the mount to the bottom of the tyre.
    double spinRadians = 0;
    bool grounded = false;
    bool sliding = false;
};

struct Car {
    Body body;
    std::array<Wheel, 4> wheels;
    double steering = 0;   ///< Eases towards the input, so that keys steer smoothly.
    std::int32_t gear = 1; ///< -1 is reverse.
    double rpm = 0;
    BeamRide ride;
    /// What it is levelled to in the air. For a moment after it leaves a steep road, that is the road's own up.
    Vec3 roadUp = up;
    std::int32_t roadUpTicks = 0;
    bool isMagnetised = false; ///< Then its wheels reach further for magnetic road.

    bool grounded() const { return std::ranges::any_of(wheels, &Wheel::grounded); }
    double forwardSpeed() const { return glm::dot(body.velocity, body.forward()); }
};

/// A car at rest on its springs, over a place on the ground.
Car carAt(const Placement& ground, const Vec3& normal = up);

/// The same on a road in any attitude.
Car carOnStunt(const Placement& road);

/// The angle of the front wheels at full steering. It narrows with speed to just past what the tyres can hold, so
/// that a key held down corners hard and does not spin.
double steeringLockRadians(const CarSpec& spec, double speed);

/// A car during one step.
struct CarStep {
    const CarSpec* spec;
    Input input;
    Car* car;
    Vicinity* vicinity;

    // Set by driveCars.
    MovingBox chassis;
    bool isNearWorld; ///< Whether its chassis touches the world, and so needs a search for contacts.
};

/// Changes the velocity of up to `maxRacers` cars by one step of gravity, beams, springs, tyres and engine.
void driveCars(const Level& level, std::span<CarStep> cars);

/// What the chassis can touch in this step.
Box sweptBounds(const MovingBox& chassis);

} // namespace chicane
