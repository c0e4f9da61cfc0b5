#pragma once

#include "core/level/object_type.h"
#include "core/level/route.h"

namespace chicane {

/// A race keeps a bit for each.
inline constexpr std::int32_t maxPickups = 10'000;

/// An object's effect, with the numbers that its properties gave.
struct ObjectAction {
    ObjectEffect effect = ObjectEffect::None;
    double speed = 0;         ///< u/s: that a boost or a slow zone brings a car to, or at which a solid travels.
    double returnSeconds = 0; ///< After which a pickup is back. With 0 it stays taken.

    // How a solid moves.
    std::int32_t path = noIndex; ///< The object that it travels along.
    double slide = 0;            ///< With no path, how far it goes from side to side.
    double start = 0;            ///< How far it has travelled when the race begins.
    bool facesAlongPath = false;
    double spinDegrees = 0; ///< A second, about its own y.

    bool moves() const {
        return effect == ObjectEffect::Solid && (path != noIndex || (slide > 0 && speed > 0) || spinDegrees != 0);
    }
    bool operator==(const ObjectAction&) const = default;
};

/// An object of a designer's type, or any other that has a name or properties. Only the first kind has a type, a
/// shape or an effect, and a mesh if it is seen in a race.
struct LevelObject : MeshInstance {
    Category category = Category::Object;
    std::string id;
    std::string name;
    std::int32_t waypoint = noIndex; ///< Its index in the route, if it is a waypoint on it.
    Properties properties;           ///< With its type's defaults filled in.

    std::int32_t type = noIndex; ///< Among the level's.
    std::string model;           ///< "set/name", if it has one.

    ObjectShape shape = ObjectShape::Point;
    Box localBox{Vec3{0}, Vec3{0}}; ///< Round its shape.
    ObjectAction action;
    /// A path's line, evenly spaced. A loop ends where it began.
    std::vector<Vec3> points;
    double pathLength = 0;

    bool isLoop() const { return points.size() > 2 && points.front() == points.back(); }
    /// Whether a box of this half size touches its shape, were it standing at `own`.
    bool touches(const Placement& own, const Placement& box, const Vec3& halfSize) const;
};

using LevelObjects = std::vector<LevelObject>;

/// Where an object is after so long of a race. Only a solid that moves is ever anywhere but at its placement.
Placement placementAt(const LevelObjects& objects, const LevelObject& object, double seconds);
/// Round all that its shape ever covers.
Box reachOf(const LevelObjects& objects, const LevelObject& object);

} // namespace chicane
