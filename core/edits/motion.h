#pragma once

#include "core/model/objects.h"
#include "core/model/tile_map.h"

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

Waypoint moved(Waypoint waypoint, const Motion& motion);
Teleporter moved(Teleporter teleporter, const Motion& motion);

template <Standing Object>
Object moved(Object object, const Motion& motion) {
    object.position = motion.ofPoint(object.position);
    object.headingDegrees = motion.ofHeading(object.headingDegrees);
    return object;
}

/// One point of a chain, or one gate of a teleporter.
void movePointOf(Teleporter& teleporter, std::size_t gate, const Motion& motion);

template <Chain Object>
void movePointOf(Object& chain, std::size_t index, const Motion& motion) {
    auto& point = chain.points[index];
    point.position = motion.ofPoint(point.position);
    point.velocity = motion.ofVector(point.velocity);
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        point.bankDegrees = motion.mirrors ? 0 - point.bankDegrees : point.bankDegrees;
    }
}

template <Chain Object>
Object moved(Object chain, const Motion& motion) {
    for (std::size_t index = 0; index < chain.points.size(); ++index) {
        movePointOf(chain, index, motion);
    }
    return chain;
}

/// Drops the last few digits that arithmetic leaves, so that 168.37 is not saved as 168.37000000000003.
Vec3 tidied(const Vec3& vector);

} // namespace chicane
