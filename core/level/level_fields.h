#pragma once

#include "core/level/level.h"

#include <concepts>
#include <type_traits>

/// The fields of each record of a binary level, in file order. The writer and the reader both walk these lists, so
/// they cannot disagree. What can be derived is left out.
namespace chicane::levelfile {

inline constexpr std::array<std::uint8_t, 8> magic{'C', 'H', 'I', 'C', 'L', 'V', 'L', 0};
inline constexpr std::size_t headerBytes = 32;
inline constexpr std::size_t sectionAlignment = 16;
inline constexpr std::array<std::string_view, 7> sectionTags{"MESH", "SHAP", "INFO", "CHNK", "BEAM", "ROUT", "PROP"};

/// A record of that type, const when it is written and not when it is read.
template <typename Value, typename Record>
concept Is = std::same_as<std::remove_const_t<Value>, Record>;

void fields(auto& io, Is<Vec3> auto& vector) {
    io(vector.x, vector.y, vector.z);
}

void fields(auto& io, Is<Box> auto& box) {
    io(box.min, box.max);
}

void fields(auto& io, Is<Placement> auto& placement) {
    io(placement.position, placement.forward.x, placement.forward.z);
}

void fields(auto& io, Is<Colour> auto& colour) {
    io(colour.red, colour.green, colour.blue, colour.glow);
}

void fields(auto& io, Is<Vertex> auto& vertex) {
    io(vertex.position.x, vertex.position.y, vertex.position.z);
    io(vertex.normal.x, vertex.normal.y, vertex.normal.z, vertex.uv.x, vertex.uv.y);
}

void fields(auto& io, Is<Mesh> auto& mesh) {
    io(mesh.bounds, mesh.vertices, mesh.indices, mesh.texture.width, mesh.texture.height, mesh.texture.texels,
       mesh.translucent);
}

void fields(auto& io, Is<Triangle> auto& triangle) {
    io(triangle.corners[0], triangle.corners[1], triangle.corners[2], triangle.normal);
}

void fields(auto& io, Is<CollisionFilter> auto& filter) {
    io(filter.layer, filter.mask);
}

void fields(auto& io, Is<MeshInstance> auto& instance) {
    io(instance.placement, instance.mesh, instance.standIn);
}

void fields(auto& io, Is<Solid> auto& solid) {
    io(solid.placement, solid.shape, solid.surface, solid.filter);
}

void fields(auto& io, Is<Volume> auto& volume) {
    io(volume.placement, volume.localBox, volume.effect, volume.leanDegrees, volume.strength, volume.exit);
}

void fields(auto& io, Is<LooseBody> auto& body) {
    io(body.placement, body.mesh, body.standIn, body.radius, body.mass, body.rolls);
}

void fields(auto& io, Is<Wireframe> auto& wireframe) {
    io(wireframe.placement, wireframe.points);
}

void fields(auto& io, Is<Light> auto& light) {
    io(light.placement, light.colour, light.range);
}

void fields(auto& io, Is<Marker> auto& marker) {
    io(marker.placement, marker.kind);
}

void fields(auto& io, Is<RampOutline> auto& ramp) {
    io(ramp.placement, ramp.length, ramp.width, ramp.height);
}

void fields(auto& io, Is<Chunk> auto& chunk) {
    auto& contents = chunk.contents;
    io(chunk.tiled, contents.meshes, contents.solids, contents.volumes, contents.lights, contents.markers,
       contents.ramps, contents.loose, contents.wireframes);
}

void fields(auto& io, Is<ChainPoint> auto& point) {
    io(point.position, point.velocity);
}

void fields(auto& io, Is<BeamSpec> auto& beam) {
    io(beam.id, beam.radius, beam.grip, beam.closed, beam.points);
}

void fields(auto& io, Is<RouteWaypoint> auto& waypoint) {
    io(waypoint.position, waypoint.width);
}

void fields(auto& io, Is<RouteEdge> auto& edge) {
    io(edge.from, edge.to, edge.kind, edge.firstLinePoint);
}

void fields(auto& io, Is<LinePoint> auto& point) {
    io(point.position, point.right, point.roomLeft, point.roomRight, point.leastSpeed, point.next, point.carried,
       point.airborne, point.groundNormal);
}

void fields(auto& io, Is<Route> auto& route) {
    io(route.waypoints, route.edges, route.line);
}

void fields(auto& io, Is<CarSpec> auto& car) {
    io(car.drive, car.filter);
    for (const CarSetting& setting : carSettings) {
        io(car.*setting.value);
    }
}

void fields(auto& io, Is<TaggedObject> auto& object) {
    io(object.category, object.id, object.name, object.placement, object.waypoint, object.properties);
}

/// The INFO section.
void fields(auto& io, Is<Level> auto& level) {
    io(level.name, level.size.columns, level.size.rows, level.mode, level.laps, level.grid, level.car);
    io(level.rounds, level.lighting, level.prize);
    io(level.counts.tiles, level.counts.waypoints, level.counts.ramps, level.carArt.wheel);
    for (auto& body : level.carArt.bodies) {
        io(body);
    }
}

} // namespace chicane::levelfile
