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
};

/// What the turn and flip keys do. Right and left are as seen in the plan.
enum class Reorientation : std::uint8_t { TurnRight, TurnLeft, FlipAcross, FlipUpDown };

/// About the origin.
Motion motionOf(Reorientation reorientation, double turnDegrees = 90);

Waypoint moved(Waypoint waypoint, const Motion& motion);
Ramp moved(Ramp ramp, const Motion& motion);
Beam moved(Beam beam, const Motion& motion);
PlacedMarker moved(PlacedMarker marker, const Motion& motion);

/// Drops the last few digits that arithmetic leaves, so that 168.37 is not saved as 168.37000000000003.
Vec3 tidied(const Vec3& vector);

} // namespace chicane
