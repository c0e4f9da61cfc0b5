#pragma once

#include "core/geometry/grid.h"
#include "core/level/beam_path.h"
#include "core/level/contents.h"
#include "core/level/properties.h"

/// What a designer places besides tiles. Each has an `id`, `tags`, `unknown`, a `category` and a `placement()`.
namespace chicane {

/// Keys of the file that this version does not know, each with its value as JSON text, to be written back.
using UnknownKeys = std::map<std::string, std::string>;

/// What the designer says of an object, for people and for the game.
struct Tags {
    std::string name;
    Properties properties;

    bool empty() const { return name.empty() && properties.empty(); }
    bool operator==(const Tags&) const = default;
};

struct Waypoint {
    static constexpr Category category = Category::Waypoint;

    std::string id;
    Vec3 position{0};
    double width = roadWidth;
    std::vector<std::string> next; ///< The first is the main way.
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return {position}; }
    bool operator==(const Waypoint&) const = default;
};

struct Ramp {
    static constexpr Category category = Category::Ramp;

    std::string id;
    Vec3 position{0}; ///< The middle of the low edge.
    double headingDegrees = 0;
    double length = 24;
    double width = 17;
    double height = 5;
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    RampOutline outline() const { return {placement(), length, width, height, category}; }
    bool operator==(const Ramp&) const = default;
};

struct BeamPoint : ChainPoint {
    UnknownKeys unknown;

    bool operator==(const BeamPoint&) const = default;
};

struct Beam {
    static constexpr Category category = Category::Beam;

    std::string id;
    double radius = 12;
    double grip = 2; ///< 1/s
    bool closed = false;
    std::vector<BeamPoint> points;
    UnknownKeys unknown;
    Tags tags;

    /// Of its first point.
    Placement placement() const {
        return points.empty() ? Placement{}
                              : Placement{points[0].position, unitOr(flat(points[0].velocity), {0, 0, 1})};
    }

    BeamSpec spec() const { return {id, radius, grip, closed, {points.begin(), points.end()}}; }
    bool operator==(const Beam&) const = default;
};

/// A grid, finish or prize that no tile carries.
struct PlacedMarker {
    static constexpr Category category = Category::Marker;

    std::string id;
    Vec3 position{0};
    double headingDegrees = 0;
    MarkerKind kind = MarkerKind::Grid;
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    bool operator==(const PlacedMarker&) const = default;
};

struct ObjectRef {
    Category category = Category::Waypoint;
    std::string id;

    auto operator<=>(const ObjectRef&) const = default;
};

template <typename Object>
ObjectRef refOf(const Object& object) {
    return {Object::category, object.id};
}

/// The points that an object is picked and boxed by.
template <typename Object>
std::vector<Vec3> pointsOf(const Object& object) {
    return {object.position};
}

inline std::vector<Vec3> pointsOf(const Ramp& ramp) {
    return {ramp.placement().toWorld({0, 0, ramp.length / 2})};
}

inline std::vector<Vec3> pointsOf(const Beam& beam) {
    std::vector<Vec3> positions(beam.points.size());
    std::ranges::transform(beam.points, positions.begin(), &BeamPoint::position);
    return positions;
}

} // namespace chicane
