#pragma once

#include "core/geometry/vec.h"

#include <Qt>

namespace chicane {

/// The mouse in world coordinates, whichever view it is in.
struct Pointer {
    Vec3 ground{0};
    Vec3 towardsViewer = up; ///< Along the line of sight, scaled to rise by 1.
    double reach = 1;        ///< How near a handle counts as on it.
    Qt::KeyboardModifiers modifiers;
    bool dragged = false; ///< Whether it has clearly moved since the button went down.

    Vec3 atHeight(double height) const { return ground + towardsViewer * height; }
    double distanceTo(const Vec3& point) const { return flatDistance(atHeight(point.y), point); }
    bool touches(const Vec3& point) const { return distanceTo(point) <= reach; }

    /// Rounds to whole units, and onto the middle or edge of a cell if one is near. Ctrl turns that off.
    Vec3 snapped(const Vec3& point) const;
    /// A heading in steps of 15 degrees, or of 1 with Ctrl.
    double snappedHeading(const Vec3& direction) const;
};

/// Remembers where on a thing it was picked up, so that it does not jump to the pointer.
class Grab {
public:
    Grab(const Pointer& pressed, const Vec3& position)
        : m_start(position), m_offset(position - pressed.atHeight(position.y)) {}

    Vec3 follow(const Pointer& pointer) const {
        return pointer.dragged ? pointer.snapped(pointer.atHeight(m_start.y) + flat(m_offset)) : m_start;
    }

private:
    Vec3 m_start;
    Vec3 m_offset;
};

} // namespace chicane
