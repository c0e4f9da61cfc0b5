#pragma once

#include "core/simulation/physics/wheel_rays.h"
#include "core/simulation/vehicle/car.h"

namespace chicane {

struct Footing : WheelRays {
    using WheelRays::WheelRays;

    std::array<double, 4> loads{};
};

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

/// What the engine, the brakes and the steering do through the wheels that are on the ground.
Wrench tyreForces(const CarSpec& spec, const Input& input, const Footing& footing, const Mat3& axes, Car& car);

} // namespace chicane
