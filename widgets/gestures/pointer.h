#pragma once

#include "core/baking/bake.h"

#include <Qt>
#include <optional>

namespace chicane {

struct Snapping {
    bool grid = true;
    bool road = true;
    bool angle = true;

    /// As it is while the key that inverts it is held. Positions snap to nothing if they snapped to anything.
    Snapping inverted() const { return {!grid && !road, !grid && !road, !angle}; }
};

/// Where the 3D view looks from.
struct Eye {
    Vec3 position;
    Vec3 reachGradient; ///< The way that it looks, as long as a handle's reach grows with each unit of depth.

    double reachAt(const Vec3& point) const { return std::max(glm::dot(point - position, reachGradient), 1e-3); }
};

/// The mouse in world coordinates, whichever view it is in.
struct Pointer {
    Vec3 origin{0};          ///< Where the line of sight crosses y = 0.
    Vec3 towardsViewer = up; ///< Along the line of sight, scaled to rise by 1.
    double reach = 1;        ///< How near a handle on the ground counts as on it.
    std::optional<Eye> eye;  ///< Nothing in the plan.
    bool seesGround = true;  ///< If not, it is on the sky, and `ground()` is far off or behind the eye.
    double screenHeight = 0; ///< How far up the view it is, in reaches.
    Qt::KeyboardModifiers modifiers;
    bool dragged = false;         ///< Whether it has clearly moved since the button went down.
    Snapping snapping;            ///< Already inverted, if the key is held.
    const Baked* baked = nullptr; ///< For its ground and its roads.

    int level = 0;             ///< That is being worked on.
    bool keepsToLevel = false; ///< For a selection box.

    Vec3 atHeight(double height) const { return origin + towardsViewer * height; }
    bool isOnTerrain() const { return baked != nullptr && baked->level.ground.isTerrain; }
    Vec3 ground() const;
    /// On the level that is being worked on. Where terrain is higher than that, levels count from it.
    Vec3 floor() const {
        const Vec3 seen = ground();
        return level == 0                     ? seen
               : seen.y > level * levelHeight ? seen + up * (level * levelHeight)
                                              : atHeight(level * levelHeight);
    }
    bool seesFloor() const { return seesGround && (!eye || isOnTerrain() || eye->position.y > floor().y); }
    Cell cell() const { return {cellIndex(floor().x), cellIndex(floor().z), level}; }
    /// On the road that is seen here, or on this level's if that passes under it; else the floor.
    Vec3 surface() const;

    double reachAt(const Vec3& point) const { return eye ? eye->reachAt(point) : reach; }
    /// From the line of sight, in units.
    double missOf(const Vec3& point) const {
        return glm::length(glm::cross(point - origin, glm::normalize(towardsViewer)));
    }
    /// As it looks on screen, so that it compares with `reach` however near or far the point is.
    double distanceTo(const Vec3& point) const { return missOf(point) * reach / reachAt(point); }
    bool touches(const Vec3& point) const { return distanceTo(point) <= reach; }
    /// How many lengths of a direction lead from a point to where that line comes nearest to the line of sight.
    double along(const Vec3& from, const Vec3& direction) const;
    Vec3 nearestOn(const Vec3& from, const Vec3& to) const {
        return glm::mix(from, to, std::clamp(along(from, to - from), 0.0, 1.0));
    }

    /// Rounds to whole units, and onto the middle or edge of a cell, or the road's centre line, if one is near.
    Vec3 snapped(const Vec3& point) const;
    /// A heading in steps of 15 degrees, or else of 1.
    double snappedHeading(const Vec3& direction) const;
    /// Along the road at a point, the way that the route runs there.
    double headingAlongRoute(const Vec3& point) const;
    /// The heading along the road at a point, in the sense nearer to the direction; off the road, that direction's.
    double headingAlongRoad(const Vec3& point, const Vec3& direction) const;
};

/// Remembers where on a thing it was picked up, so that it does not jump to the pointer.
class Grab {
public:
    Grab(const Pointer& pressed, const Vec3& position) : m_pressed(pressed), m_start(position) {}

    /// Shift keeps it to one axis, and Alt moves it up and down instead.
    Vec3 follow(const Pointer& pointer) const;
    /// The same, except that what stands on the road goes up and down its slopes.
    Vec3 followOnRoad(const Pointer& pointer) const;
    /// How far the pointer has gone, with Shift's lock but no snapping.
    Vec3 travel(const Pointer& pointer) const;

private:
    Pointer m_pressed;
    Vec3 m_start;
};

} // namespace chicane
