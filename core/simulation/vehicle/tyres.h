#pragma once

#include "core/geometry/portable_math.h"
#include "core/simulation/physics/wheel_rays.h"
#include "core/simulation/vehicle/car.h"
#include "core/simulation/vehicle/drivetrain.h"

namespace chicane {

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

/// One step of what the engine, the brakes and the steering do through a car's wheels. Its stages come in this order.
class Tyres {
public:
    Four loads; ///< From the springs.

    void takeControls(const CarStep& step);
    void findSlip(const CarStep& step, const WheelRays& rays);
    void findGrip(const CarStep& step, const WheelRays& rays);
    void push(const CarStep& step, const WheelRays& rays) const;

private:
    Pedals m_pedals;
    portable::SinAndCos m_steering;
    FourVectors m_across;
    FourVectors m_along;
    Four m_rolling;  ///< u/s
    Four m_slipping; ///< u/s
    Four m_forwards;
    Four m_sideways;
    Four m_slides; ///< Positive for one that slides.
    Four m_spinsRadians;
};

} // namespace chicane
