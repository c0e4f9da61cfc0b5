#pragma once

#include "core/level/car_spec.h"

namespace chicane {

enum class CarPreset : std::uint8_t { Rally, Hatch, Muscle, Formula };

constexpr CarSpec specOf(CarPreset preset) {
    // Light and nimble, but slow on a straight; it runs wide under power.
    constexpr CarSpec hatch{.drive = Drive::Front,
                            .mass = 80,
                            .topSpeed = 80,
                            .acceleration = 27,
                            .braking = 66,
                            .grip = 2.9,
                            .rearGripShare = 1.15,
                            .corneringStiffness = 13,
                            .steeringLockDegrees = 40,
                            .gears = 4};
    // Heavy and fast, with weak brakes; its tail steps out under power.
    constexpr CarSpec muscle{.drive = Drive::Rear,
                             .mass = 140,
                             .topSpeed = 120,
                             .acceleration = 38,
                             .braking = 50,
                             .grip = 2.2,
                             .rearGripShare = 1.1,
                             .corneringStiffness = 8,
                             .steeringLockDegrees = 32,
                             .suspensionSag = 0.6,
                             .gears = 6};
    // For circuits of real size: 300 km/h, with the grip and the brakes to match.
    constexpr CarSpec formula{.drive = Drive::All,
                              .mass = 80,
                              .topSpeed = 250,
                              .acceleration = 48,
                              .braking = 105,
                              .grip = 3.5,
                              .rearGripShare = 1.2,
                              .corneringStiffness = 16,
                              .steeringLockDegrees = 32,
                              .suspensionSag = 0.35,
                              .gears = 8};
    return std::array{CarSpec{}, hatch, muscle, formula}[static_cast<std::size_t>(preset)];
}

} // namespace chicane
