#pragma once

#include "core/baking/bake.h"

#include <Qt>

namespace chicane {

struct Snapping {
    bool grid = true;
    bool road = true;
    bool angle = true;

    /// As it is while the key that inverts it is held. Positions snap to nothing if they snapped to anything.
    Snapping inverted() const { return {!grid && !road, !grid && !road, !angle}; }
};

/// The mouse in world coordinates, whichever view it is in.
struct Pointer {
    Vec3 ground{0};
    Vec3 towardsViewer = up; ///< Along the line of sight, scaled to rise by 1.
    double reach = 1;        ///< How near a handle counts as on it.
    double screenHeight = 0; ///< How far up the view it is, in reaches.
    Qt::KeyboardModifiers modifiers;
    bool dragged = false;         ///< Whether it has clearly moved since the button went down.
    Snapping snapping;            ///< Already inverted, if the key is held.
    const Baked* baked = nullptr; ///< For its roads.

    Vec3 atHeight(double height) const { return ground + towardsViewer * height; }
    double distanceTo(const Vec3& point) const { return flatDistance(atHeight(point.y), point); }
    bool touches(const Vec3& point) const { return distanceTo(point) <= reach; }

    /// Rounds to whole units, and onto the middle or edge of a cell, or the road's centre line, if one is near.
    Vec3 snapped(const Vec3& point) const;
    /// A heading in steps of 15 degrees, or else of 1.
    double snappedHeading(const Vec3& direction) const;
    /// The heading along the road at a point, in the sense nearer to the direction; off the road, that direction's.
    double headingAlongRoad(const Vec3& point, const Vec3& direction) const;
};

/// Remembers where on a thing it was picked up, so that it does not jump to the pointer.
class Grab {
public:
    Grab(const Pointer& pressed, const Vec3& position) : m_pressed(pressed), m_start(position) {}

    /// Shift keeps it to one axis, and Alt moves it up and down instead.
    Vec3 follow(const Pointer& pointer) const;
    /// How far the pointer has gone, with Shift's lock but no snapping.
    Vec3 travel(const Pointer& pointer) const;

private:
    Pointer m_pressed;
    Vec3 m_start;
};

} // namespace chicane
