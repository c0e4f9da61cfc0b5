#pragma once

#include "core/level/contents.h"

#include <array>
#include <span>
#include <string_view>

namespace chicane {

inline constexpr double gravity = 30; ///< u/s²

/// All cars share one body, so that every track fits every car. A car's own +x is its left and +z its front.
inline constexpr Vec3 chassisHalfSize{3, 2, 6.4};
/// Front left, front right, rear left, rear right. High mounts keep tyre forces from rolling the car.
inline constexpr std::array<Vec3, 4> wheelMounts{
    {{2.6, -0.5, 3.7}, {-2.6, -0.5, 3.7}, {2.6, -0.5, -3.7}, {-2.6, -0.5, -3.7}}};
inline constexpr double wheelbase = 7.4;
inline constexpr double wheelRadius = 1.4;
/// Of the chassis's middle above the road, at rest.
inline constexpr double rideHeight = 3.5;

enum class Drive : std::uint8_t { Front, Rear, All, Count };

struct CarSpec {
    Drive drive = Drive::All;
    double mass = 100;        ///< kg. It matters only when two cars meet.
    double topSpeed = 95;     ///< u/s
    double acceleration = 30; ///< u/s², in first gear.
    double braking = 60;      ///< u/s²
    double grip = 2.6;        ///< The tyres' coefficient of friction on road.
    double rearGripShare = 1.12;
    double corneringStiffness = 11; ///< Share of the full grip for each radian of slip.
    double steeringLockDegrees = 36;
    double suspensionSag = 0.5; ///< How far the springs give under the car's weight.
    double suspensionDamping = 0.7;
    double gears = 5;
    CollisionFilter filter{1, 3};

    bool operator==(const CarSpec&) const = default;
};

/// A number of a CarSpec that a track may tune, for files, checks and the inspector alike.
struct CarSetting {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    double CarSpec::* value;
    double least;
    double most;
    int decimals;
};

inline constexpr std::array carSettings{
    CarSetting{"mass", "Mass", "kg", &CarSpec::mass, 20, 1000, 0},
    CarSetting{"topSpeed", "Top speed", "u/s", &CarSpec::topSpeed, 20, 300, 0},
    CarSetting{"acceleration", "Acceleration", "u/s²", &CarSpec::acceleration, 5, 100, 0},
    CarSetting{"braking", "Braking", "u/s²", &CarSpec::braking, 10, 150, 0},
    CarSetting{"grip", "Tyre grip", "g", &CarSpec::grip, 0.5, 4, 2},
    CarSetting{"rearGripShare", "Rear grip", "× front", &CarSpec::rearGripShare, 0.8, 1.5, 2},
    CarSetting{"corneringStiffness", "Tyre stiffness", "/rad", &CarSpec::corneringStiffness, 4, 20, 1},
    CarSetting{"steeringLock", "Steering lock", "°", &CarSpec::steeringLockDegrees, 15, 50, 0},
    CarSetting{"suspensionSag", "Spring sag", "u", &CarSpec::suspensionSag, 0.2, 1, 2},
    CarSetting{"suspensionDamping", "Damping", "× critical", &CarSpec::suspensionDamping, 0.3, 1.2, 2},
    CarSetting{"gears", "Gears", "", &CarSpec::gears, 1, 8, 0},
};

inline bool isValid(const CarSpec& car) {
    return std::ranges::all_of(carSettings, [&](const CarSetting& setting) {
        return car.*setting.value >= setting.least && car.*setting.value <= setting.most;
    });
}

} // namespace chicane
