#pragma once

#include "core/model/tile_map.h"
#include "core/model/track.h"

namespace chicane {

/// A mirror across x if asked for, then a turn about `from`, then a shift from there to `to`.
struct Motion {
    Vec3 from{0};
    Vec3 to{0};
    double turnDegrees = 0; ///< Whole quarter turns, if it is to move tiles.
    bool mirrors = false;

    static Motion shift(const Vec3& offset) { return {.to = offset}; }

    bool changesNothing() const { return from == to && turnDegrees == 0 && !mirrors; }
    Vec3 ofPoint(const Vec3& point) const;
    Vec3 ofVector(const Vec3& vector) const;
    double ofHeading(double degrees) const;
    Cell ofCell(const Cell& cell) const;
    Tile ofTile(Tile tile) const;
    bool operator==(const Motion&) const = default;
};

/// What the turn and flip keys do. Right and left are as seen in the plan.
enum class Reorientation : std::uint8_t { TurnRight, TurnLeft, FlipAcross, FlipUpDown };

/// About the origin.
Motion motionOf(Reorientation reorientation, double turnDegrees = 90);

/// All of it, or one of its points.
template <typename Object>
Object moved(Object object, const Motion& motion, std::optional<std::size_t> point = {}) {
    forEachKeyAt(object, point, [&]<typename Value>([[maybe_unused]] const Key& key, [[maybe_unused]] Value& value) {
        if constexpr (std::is_same_v<Value, Vec3>) {
            value = key.role == Role::Position ? motion.ofPoint(value) : motion.ofVector(value);
        } else if constexpr (std::is_same_v<Value, double>) {
            value = key.role == Role::Heading ? motion.ofHeading(value) : value;
            value = key.role == Role::Roll && motion.mirrors ? 0 - value : value;
        } else if constexpr (std::is_same_v<Value, SideSwitches>) {
            value = motion.mirrors ? value.swapped() : value;
        }
    });
    return object;
}

/// Drops the last few digits that arithmetic leaves, so that 168.37 is not saved as 168.37000000000003.
Vec3 tidied(const Vec3& vector);

} // namespace chicane
