#include "core/baking/tiles/slope_bake.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/geometry/polygon.h"

namespace chicane {
namespace {

constexpr int drawnStrips = 6;
/// So many that the road turns by a fifth of a degree from one to the next.
constexpr int solidStrips = 68;

struct Corner {
    Vec3 position;
    glm::vec2 uv{0};
};
using Polygon = std::vector<Corner>;

/// The part at or past this z, towards +z for a `way` of 1 and towards -z for -1.
Polygon partPast(const Polygon& polygon, double z, double way) {
    return partWhere(
        polygon, [&](const Corner& corner) { return (corner.position.z - z) * way; },
        [](const Corner& from, const Corner& to, double share) {
            return Corner{glm::mix(from.position, to.position, share), glm::mix(from.uv, to.uv, share)};
        });
}

/// Cuts a triangle into strips across the road, and hands over each at its height.
void bend(const Polygon& triangle, Slope slope, int strips, auto&& take) {
    const double depth = cellSize / strips;
    const auto stripOf = [&](const Corner& corner) {
        return static_cast<int>(std::floor((corner.position.z + cellSize / 2) / depth));
    };
    const auto [first, last] = std::minmax({stripOf(triangle[0]), stripOf(triangle[1]), stripOf(triangle[2])});
    for (int strip = first; strip <= last; ++strip) {
        const double from = strip * depth - cellSize / 2;
        const Polygon near = strip == first ? triangle : partPast(triangle, from, 1);
        std::vector<Vec3> corners;
        std::vector<glm::vec2> uvs;
        for (const auto& [position, uv] : strip == last ? near : partPast(near, from + depth, -1)) {
            const double rise =
                glm::mix(heightOnSlope(slope, from), heightOnSlope(slope, from + depth), (position.z - from) / depth);
            corners.push_back(position + up * (rise * std::clamp(position.y / deckThickness + 1, 0.0, 1.0)));
            uvs.push_back(uv);
        }
        take(corners, uvs);
    }
}

std::shared_ptr<const Mesh> bent(const Mesh& flat, const Placement& placement, Slope slope) {
    Mesh mesh{.texture = flat.texture, .opacity = flat.opacity};
    flat.forEachPart([&](MeshPart part, std::span<const std::uint32_t> indices) {
        const std::size_t before = mesh.triangleCount();
        for (; !indices.empty(); indices = indices.subspan(3)) {
            Polygon triangle;
            for (const std::uint32_t vertex : indices.first(3)) {
                triangle.push_back({placement.toWorld(Vec3(flat.vertices[vertex].position)), flat.vertices[vertex].uv});
            }
            bend(triangle, slope, drawnStrips,
                 [&](const auto& corners, const auto& uvs) { addFace(mesh, corners, uvs); });
        }
        part.triangles = mesh.triangleCount() - before;
        if (part.triangles > 0 && !flat.parts.empty()) {
            mesh.parts.push_back(part);
        }
    });
    return std::make_shared<Mesh>(std::move(mesh));
}

std::shared_ptr<const Shape> bent(const Shape& flat, const Placement& placement, Slope slope) {
    std::vector<Triangle> triangles;
    for (const Triangle& triangle : flat.triangles()) {
        const auto& [a, b, c] = triangle.corners;
        bend({{placement.toWorld(a)}, {placement.toWorld(b)}, {placement.toWorld(c)}}, slope, solidStrips,
             [&](const auto& corners, const auto&) { addPolygon(triangles, corners); });
    }
    return std::make_shared<Shape>(std::move(triangles));
}

} // namespace

Contents bentInto(Slope slope, Contents deck) {
    for (MeshInstance& instance : deck.meshes) {
        instance = {
            {}, bent(*instance.mesh, instance.placement, slope), bent(*instance.lod, instance.placement, slope)};
    }
    for (Solid& solid : deck.solids) {
        solid.shape = bent(*solid.shape, solid.placement, slope);
        solid.placement = {};
    }
    const auto lift = [&](auto& primitives) {
        for (auto& primitive : primitives) {
            primitive.placement.position.y += heightOnSlope(slope, primitive.placement.position.z);
        }
    };
    lift(deck.lights);
    lift(deck.markers);
    return deck;
}

} // namespace chicane
