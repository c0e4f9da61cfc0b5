#pragma once

#include "core/level/level.h"

#include <bit>
#include <concepts>
#include <type_traits>

/// What a binary level stores. The writer and the reader both walk these lists, so they cannot disagree. What can be
/// derived is left out.
///
/// A record's fields are listed by rising tag. A tag keeps its meaning for ever: a field that changes takes a new one.
///   io(tag, value)           A field that the race depends on.
///   io.looks(tag, value)     One that it does not, which a replay's checksum leaves out.
///   io.optional(tag, value)  One that a file may lack, as every field that is added later is. It keeps its default.
///   io.unless(usual, tag, value)  The same for a value that is left out while it is the usual one.
///   io.looksUnless(usual, tag, value)  The same for one that the race does not depend on.

namespace chicane::levelfile {

/// A value of that type, const when it is written and not when it is read.
template <typename Value, typename Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

// A choice is stored as its place in one of these lists, which only ever grow at their ends.

constexpr auto storedChoices(Surface /*type*/) {
    return std::array{Surface::Road, Surface::Grass, Surface::Dirt, Surface::Ice,
                      Surface::Sand, Surface::Rock,  Surface::Snow, Surface::Magnetic};
}

constexpr auto storedChoices(Effect /*type*/) {
    return std::array{Effect::Water, Effect::Bounce, Effect::Teleport};
}

constexpr auto storedChoices(MarkerKind /*type*/) {
    return std::array{MarkerKind::Grid, MarkerKind::Finish, MarkerKind::Prize};
}

constexpr auto storedChoices(EdgeKind /*type*/) {
    return std::array{EdgeKind::Road, EdgeKind::Jump, EdgeKind::Beam, EdgeKind::Teleport};
}

constexpr auto storedChoices(Drive /*type*/) {
    return std::array{Drive::Front, Drive::Rear, Drive::All};
}

constexpr auto storedChoices(RaceMode /*type*/) {
    return std::array{RaceMode::Circuit, RaceMode::Sprint, RaceMode::Fetch};
}

constexpr auto storedChoices(Lighting /*type*/) {
    return std::array{Lighting::Day, Lighting::Dusk, Lighting::Blackout};
}

constexpr auto storedChoices(PropertyType /*type*/) {
    using enum PropertyType;
    return std::array{Flag, Integer, Number, Text, Colour, Choice, Link};
}

constexpr auto storedChoices(ObjectShape /*type*/) {
    return std::array{ObjectShape::Point, ObjectShape::Box, ObjectShape::Sphere, ObjectShape::Path};
}

constexpr auto storedChoices(ObjectEffect /*type*/) {
    using enum ObjectEffect;
    return std::array{None, Trigger, Pickup, Boost, Slow, Respawn, Solid, Light};
}

constexpr auto storedChoices(Category /*type*/) {
    return allCategories;
}

// Packed values come by the thousand, so their parts have no tags, and never change.

void parts(auto& io, Is<Vec3> auto& vector) {
    io.packed(vector.x, vector.y, vector.z);
}

void parts(auto& io, Is<Box> auto& box) {
    io.packed(box.min, box.max);
}

void parts(auto& io, Is<Colour> auto& colour) {
    io.packed(colour.red, colour.green, colour.blue, colour.glow);
}

void parts(auto& io, Is<Vertex> auto& vertex) {
    io.packed(vertex.position.x, vertex.position.y, vertex.position.z);
    io.packed(vertex.normal.x, vertex.normal.y, vertex.normal.z, vertex.uv.x, vertex.uv.y);
}

void parts(auto& io, Is<Triangle> auto& triangle) {
    io.packed(triangle.corners[0], triangle.corners[1], triangle.corners[2], triangle.normal);
}

void parts(auto& io, Is<CollisionFilter> auto& filter) {
    io.packed(filter.layer, filter.mask);
}

// Records.

void fields(auto& io, Is<Placement> auto& placement) {
    io(1, placement.position);
    io(2, placement.forward.x);
    io(3, placement.forward.z);
    io.unless(0.0, 4, placement.forward.y);
    io.unless(up, 5, placement.upward);
}

void fields(auto& io, Is<MeshPart> auto& part) {
    io(1, part.triangles);
    io(2, part.isTwoSided);
    io(3, part.isBlended);
}

void fields(auto& io, Is<Mesh> auto& mesh) {
    io(1, mesh.bounds);
    io(2, mesh.vertices);
    io(3, mesh.indices);
    io(4, mesh.texture.width);
    io(5, mesh.texture.height);
    io(6, mesh.texture.texels);
    io(7, mesh.translucent);
    io.unless(std::vector<MeshPart>{}, 8, mesh.parts);
    io.unless(std::vector<std::uint8_t>{}, 9, mesh.opacity);
}

/// A shape is stored as corners and indexes, in a third of the room, if its normals follow from those.
struct ShapeRecord {
    std::vector<Triangle> triangles;
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> indices; ///< Three to a triangle.
};

void fields(auto& io, Is<ShapeRecord> auto& shape) {
    io.unless(std::vector<Triangle>{}, 1, shape.triangles);
    io.unless(std::vector<Vec3>{}, 2, shape.corners);
    io.unless(std::vector<std::uint32_t>{}, 3, shape.indices);
}

void fields(auto& io, Is<MeshInstance> auto& instance) {
    io(1, instance.placement);
    io(2, instance.mesh);
    io(3, instance.lod);
}

void fields(auto& io, Is<Solid> auto& solid) {
    io(1, solid.placement);
    io(2, solid.shape);
    io(3, solid.surface);
    io(4, solid.filter);
}

void fields(auto& io, Is<Volume> auto& volume) {
    io(1, volume.placement);
    io(2, volume.localBox);
    io(3, volume.effect);
    io(4, volume.strength);
    io(5, volume.exit);
}

void fields(auto& io, Is<LooseBody> auto& body) {
    io(1, body.placement);
    io.looks(2, body.mesh);
    io.looks(3, body.lod);
    io(4, body.radius);
    io(5, body.mass);
    io(6, body.rolls);
    io.unless(std::vector<Vec3>{}, 7, body.hull);
}

void fields(auto& io, Is<Wireframe> auto& wireframe) {
    io(1, wireframe.placement);
    io(2, wireframe.points);
}

void fields(auto& io, Is<Light> auto& light) {
    io(1, light.placement);
    io(2, light.colour);
    io(3, light.range);
}

void fields(auto& io, Is<Marker> auto& marker) {
    io(1, marker.placement);
    io(2, marker.kind);
}

void fields(auto& io, Is<RampOutline> auto& ramp) {
    io(1, ramp.placement);
    io(2, ramp.length);
    io(3, ramp.width);
    io(4, ramp.height);
}

/// `Held` is a reference when it is written, so that nothing is copied.
template <typename Held>
struct ChunkRecord {
    std::uint32_t index = 0;
    Held chunk;
};

void fields(auto& io, auto& record)
    requires requires { record.chunk.tiled; }
{
    auto& contents = record.chunk.contents;
    io(1, record.index);
    io(2, record.chunk.tiled);
    io.looks(3, contents.meshes);
    io(4, contents.solids);
    io(5, contents.volumes);
    io.looks(6, contents.lights);
    io(7, contents.markers);
    io(8, contents.ramps);
    io(9, contents.loose);
    io.looks(10, contents.wireframes);
}

void fields(auto& io, Is<Pool> auto& pool) {
    io(1, pool.level);
    io(2, pool.quads);
}

template <typename Held>
struct PatchRecord {
    GridPoint place{0};
    Held patch;
};

void fields(auto& io, auto& record)
    requires requires { record.patch.collars; }
{
    io(1, record.place.x);
    io(2, record.place.y);
    io(3, record.patch.heights);
    io(4, record.patch.quads);
    io.unless(QuadSet{}, 5, record.patch.holes);
    io.looksUnless(QuadSet{}, 6, record.patch.beds);
    io.unless(std::vector<Triangle>{}, 7, record.patch.collars);
    io.unless(std::vector<Pool>{}, 8, record.patch.pools);
}

/// Its patches follow it.
void fields(auto& io, Is<Ground> auto& ground) {
    io(1, ground.lowest);
    io(2, ground.highest);
    io(3, ground.seed);
    io.optional(4, ground.seaLevel);
}

void fields(auto& io, Is<Theme> auto& theme) {
    io(1, theme.name);
    io(2, theme.ground);
    io(3, theme.cliff);
    io(4, theme.water);
    io(5, theme.zenith);
    io(6, theme.haze);
    io(7, theme.sun);
    io(8, theme.ambient);
    io(9, theme.fogDistance);
    io(10, theme.hasStars);
    io(11, theme.sprigs);
}

void fields(auto& io, Is<ChainPoint> auto& point) {
    io(1, point.position);
    io(2, point.velocity);
}

void fields(auto& io, Is<BeamSpec> auto& beam) {
    io.looks(1, beam.id);
    io(2, beam.radius);
    io(3, beam.grip);
    io(4, beam.closed);
    io(5, beam.points);
}

void fields(auto& io, Is<RouteWaypoint> auto& waypoint) {
    io(1, waypoint.position);
    io(2, waypoint.width);
    io.unless(0.0, 3, waypoint.runOff);
    io.unless(up, 4, waypoint.upward);
    io.unless(0.0, 5, waypoint.girth);
}

void fields(auto& io, Is<RouteEdge> auto& edge) {
    io(1, edge.from);
    io(2, edge.to);
    io(3, edge.kind);
    io(4, edge.firstLinePoint);
    io.unless(false, 5, edge.isShunned);
}

void fields(auto& io, Is<LinePoint> auto& point) {
    io(1, point.position);
    io(2, point.right);
    io(3, point.roomLeft);
    io(4, point.roomRight);
    io(5, point.leastSpeed);
    io(6, point.next);
    io(7, point.carried);
    io(8, point.airborne);
    io(9, point.groundNormal);
    io.unless(1.0, 10, point.grip);
    io.unless(false, 11, point.isOnStunt);
    io.unless(false, 12, point.isMagnetic);
    io.unless(0.0, 13, point.mostSpeed);
}

void fields(auto& io, Is<Route> auto& route) {
    io(1, route.waypoints);
    io(2, route.edges);
    io(3, route.line);
}

void fields(auto& io, Is<CarSpec> auto& car) {
    io(1, car.drive);
    io(2, car.filter);
    io(3, car.mass);
    io(4, car.topSpeed);
    io(5, car.acceleration);
    io(6, car.braking);
    io(7, car.grip);
    io(8, car.rearGripShare);
    io(9, car.corneringStiffness);
    io(10, car.steeringLockDegrees);
    io(11, car.suspensionSag);
    io(12, car.suspensionDamping);
    io(13, car.gears);
}

/// One of the three values is present. With none, it is of a later type, and is skipped.
struct PropertyRecord {
    std::string name;
    std::optional<bool> flag;
    std::optional<std::uint64_t> numberBits; ///< Of an f64, which unlike the level's own numbers may be of any size.
    std::optional<std::string> text;

    static PropertyRecord of(const std::string& key, const PropertyValue& held) {
        PropertyRecord record{key};
        if (const auto* truth = std::get_if<bool>(&held)) {
            record.flag = *truth;
        } else if (const auto* real = std::get_if<double>(&held)) {
            record.numberBits = std::bit_cast<std::uint64_t>(*real);
        } else {
            record.text = std::get<std::string>(held);
        }
        return record;
    }

    std::optional<PropertyValue> value() const {
        if (flag) {
            return *flag;
        }
        if (numberBits) {
            return std::bit_cast<double>(*numberBits);
        }
        return text;
    }
};

void fields(auto& io, Is<PropertyRecord> auto& property) {
    io(1, property.name);
    io.optional(2, property.flag);
    io.optional(3, property.numberBits);
    io.optional(4, property.text);
}

void fields(auto& io, Is<PropertySpec> auto& property) {
    io(1, property.name);
    io(2, property.type);
    io(3, property.usual);
    io(4, property.least);
    io(5, property.most);
    io(6, property.unit);
    io(7, property.choices);
}

void fields(auto& io, Is<ArcRoadFacts> auto& road) {
    io(1, road.id);
    io(2, road.length);
    io(3, road.points);
    io(4, road.greatestCurvature);
}

void fields(auto& io, Is<ObjectType> auto& type) {
    io(1, type.name);
    io(2, type.shape);
    io(3, type.size);
    io(4, type.effect);
    io(5, type.colour);
    io(6, type.properties);
}

void fields(auto& io, Is<ObjectAction> auto& action) {
    io(1, action.effect);
    io.unless(0.0, 2, action.speed);
    io.unless(0.0, 3, action.returnSeconds);
    io.unless(noIndex, 4, action.path);
    io.unless(0.0, 5, action.slide);
    io.unless(0.0, 6, action.start);
    io.unless(false, 7, action.facesAlongPath);
    io.unless(0.0, 8, action.spinDegrees);
}

void fields(auto& io, Is<LevelObject> auto& object) {
    io(1, object.category);
    io(2, object.id);
    io(3, object.name);
    io(4, object.placement);
    io(5, object.waypoint);
    io(6, object.properties);
    io.unless(noIndex, 7, object.type);
    io.unless(std::string(), 8, object.model);
    io.unless(nullptr, 9, object.mesh);
    io.unless(ObjectShape::Point, 10, object.shape);
    io.unless(Box{Vec3{0}, Vec3{0}}, 11, object.localBox);
    io.unless(ObjectAction{}, 12, object.action);
    io.unless(std::vector<Vec3>{}, 13, object.points);
    io.unless(0.0, 14, object.pathLength);
}

/// The INFO section.
void fields(auto& io, Is<Level> auto& level) {
    io.looks(1, level.name);
    io(2, level.size.columns);
    io(3, level.size.rows);
    io(4, level.mode);
    io(5, level.laps);
    io.optional(6, level.grid);
    io(7, level.car);
    io(8, level.rounds);
    io.looks(9, level.lighting);
    io(10, level.prize);
    io.looks(11, level.counts.tiles);
    io.looks(12, level.counts.waypoints);
    io.looks(13, level.counts.ramps);
    io.looks(14, level.carArt.wheel);
    io.looks(15, level.carArt.bodies);
    io.looksUnless(0, 16, level.counts.objects);
    io.looksUnless(std::optional<double>{}, 17, level.timeOfDay);
}

} // namespace chicane::levelfile
