#pragma once

#include "core/geometry/grid.h"
#include "core/level/beam_path.h"
#include "core/level/contents.h"
#include "core/level/properties.h"
#include "core/model/tile_set.h"

/// What a designer places besides tiles. Each has an `id`, `tags`, `unknown`, a `category` and a `placement()`.
namespace chicane {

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
    static constexpr bool hasSpeed = true;
    static constexpr double usualSpeed = 60; ///< u/s

    UnknownKeys unknown;

    bool operator==(const BeamPoint&) const = default;
};

/// Of a chain's first point.
template <typename Point>
Placement placementOfFirst(const std::vector<Point>& points) {
    return points.empty() ? Placement{} : Placement{points[0].position, unitOr(flat(points[0].velocity), {0, 0, 1})};
}

struct Beam {
    static constexpr Category category = Category::Beam;
    using Point = BeamPoint;

    std::string id;
    double radius = 12;
    double grip = 2; ///< 1/s
    bool closed = false;
    std::vector<BeamPoint> points;
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return placementOfFirst(points); }

    BeamSpec spec() const { return {id, radius, grip, closed, {points.begin(), points.end()}}; }
    bool operator==(const Beam&) const = default;
};

/// Only the direction of its velocity counts.
struct WallPoint : ChainPoint {
    static constexpr bool hasSpeed = false;
    static constexpr double usualSpeed = 1;

    UnknownKeys unknown;

    bool operator==(const WallPoint&) const = default;
};

/// Its points lie along the middle of its foot.
struct Wall {
    static constexpr Category category = Category::Wall;
    using Point = WallPoint;

    std::string id;
    double height = 10;
    double thickness = 4;
    bool closed = false;
    std::vector<WallPoint> points;
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, thickness / 2, 0, closed, {points.begin(), points.end()}}; }
    bool operator==(const Wall&) const = default;
};

/// Its height is that of the road's lower edge, so that banking never digs into the ground.
struct RoadPoint : WallPoint {
    double width = roadWidth;
    double bankDegrees = 0; ///< Positive raises the left edge, for a right turn.

    bool operator==(const RoadPoint&) const = default;
};

struct ArcRoad {
    static constexpr Category category = Category::ArcRoad;
    using Point = RoadPoint;

    std::string id;
    bool closed = false;
    std::vector<RoadPoint> points;
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, roadWidth / 2, 0, closed, {points.begin(), points.end()}}; }
    bool operator==(const ArcRoad&) const = default;
};

/// A beam, a wall or an arc road: points that exact arcs join. Its `spec()` is the tube along that line.
template <typename Object>
concept Chain = requires { typename Object::Point; };

/// A sheet that throws back whatever touches its face.
struct ForceField {
    static constexpr Category category = Category::ForceField;

    std::string id;
    Vec3 position{0};          ///< The middle of its foot.
    double headingDegrees = 0; ///< The way that its face looks.
    double leanDegrees = 0;    ///< Backwards: at 90 it lies flat, face up.
    double width = roadWidth;
    double height = 16;
    double strength = 60; ///< The speed at which things leave its face, in u/s.
    bool twoWay = false;  ///< If not, things pass through from behind.
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    Volume face() const {
        return {placement(), {{-width / 2, 0, -0.5}, {width / 2, height, 0.5}}, Effect::Bounce, leanDegrees, strength};
    }
    bool operator==(const ForceField&) const = default;
};

/// A pair of gates, each headed the way that cars pass through it.
struct Teleporter {
    static constexpr Category category = Category::Teleporter;

    struct Gate {
        Vec3 position{0}; ///< The middle of its foot.
        double headingDegrees = 0;

        Placement placement() const { return Placement::facing(position, headingDegrees); }
        bool operator==(const Gate&) const = default;
    };

    /// One way through it.
    struct Leap {
        Placement from;
        Placement to;
    };

    std::string id;
    std::array<Gate, 2> gates; ///< The entrance and the exit.
    double width = 56;
    double height = 20;
    bool twoWay = false; ///< Whether driving back into the exit leads back out of the entrance.
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return gates[0].placement(); }
    /// From the entrance for 0, and back from the exit for 1.
    Leap leapFrom(std::size_t gate) const {
        const double turn = gate == 0 ? 0 : 180;
        return {Placement::facing(gates[gate].position, gates[gate].headingDegrees + turn),
                Placement::facing(gates[1 - gate].position, gates[1 - gate].headingDegrees + turn)};
    }
    bool operator==(const Teleporter&) const = default;
};

/// Cars pass through scenery, stop at a solid, and knock a loose prop about.
enum class PropBody : std::uint8_t { Scenery, Solid, Loose };

struct Prop {
    static constexpr Category category = Category::Prop;

    std::string id;
    TileRef model;
    Vec3 position{0}; ///< The middle of its base.
    double headingDegrees = 0;
    double scale = 1;
    PropBody body = PropBody::Solid;
    UnknownKeys unknown;
    Tags tags;

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    bool operator==(const Prop&) const = default;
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

/// A ramp, marker, force field or prop: it stands at one position with a heading. It is moved, turned and baked
/// into the chunk that it stands in without any code of its own for that.
template <typename Object>
concept Standing = requires(Object object) {
    object.position;
    object.headingDegrees;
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

inline std::vector<Vec3> pointsOf(const Teleporter& teleporter) {
    return {teleporter.gates[0].position, teleporter.gates[1].position};
}

template <Chain Object>
std::vector<Vec3> pointsOf(const Object& chain) {
    std::vector<Vec3> positions(chain.points.size());
    std::ranges::transform(chain.points, positions.begin(), &ChainPoint::position);
    return positions;
}

/// Whether each of its points can be selected and moved by itself.
template <typename Object>
inline constexpr bool hasOwnPoints = Chain<Object> || std::is_same_v<Object, Teleporter>;

} // namespace chicane
