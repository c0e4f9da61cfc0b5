#include "core/baking/tiles/tile_mirror.h"

namespace chicane {
namespace {

Vec3 mirrored(const Vec3& vector) {
    return {0 - vector.x, vector.y, vector.z};
}

Box mirrored(const Box& box) {
    return {{-box.max.x, box.min.y, box.min.z}, {-box.min.x, box.max.y, box.max.z}};
}

std::shared_ptr<const Mesh> mirrored(Mesh mesh) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.position.x = -vertex.position.x;
        vertex.normal.x = -vertex.normal.x;
    }
    // Reversing the list turns every triangle's corners anticlockwise again.
    std::ranges::reverse(mesh.indices);
    mesh.bounds = mirrored(mesh.bounds);
    return std::make_shared<Mesh>(std::move(mesh));
}

std::shared_ptr<const Shape> mirrored(const Shape& shape) {
    std::vector<Triangle> triangles = shape.triangles();
    for (auto& [corners, normal] : triangles) {
        corners = {mirrored(corners[2]), mirrored(corners[1]), mirrored(corners[0])};
        normal = mirrored(normal);
    }
    return std::make_shared<Shape>(std::move(triangles));
}

template <typename Primitive>
void mirrorPlacements(std::vector<Primitive>& primitives) {
    for (Primitive& primitive : primitives) {
        primitive.placement = {mirrored(primitive.placement.position), mirrored(primitive.placement.forward)};
    }
}

} // namespace

Contents mirrorOf(Contents contents) {
    // A tile carries no loose bodies, and its wireframes are those of ramps, which are symmetrical.
    auto& [meshes, solids, volumes, lights, markers, ramps, loose, wireframes] = contents;
    for (MeshInstance& instance : meshes) {
        instance.mesh = mirrored(*instance.mesh);
        instance.lod = mirrored(*instance.lod);
    }
    for (Solid& solid : solids) {
        solid.shape = mirrored(*solid.shape);
    }
    for (Volume& volume : volumes) {
        volume.localBox = mirrored(volume.localBox);
    }
    mirrorPlacements(meshes);
    mirrorPlacements(solids);
    mirrorPlacements(volumes);
    mirrorPlacements(lights);
    mirrorPlacements(markers);
    mirrorPlacements(ramps);
    mirrorPlacements(wireframes);
    return contents;
}

TileKind mirrorOf(TileKind kind) {
    kind.contents = mirrorOf(std::move(kind.contents));
    for (auto row = kind.plan.texels.begin(); row != kind.plan.texels.end(); row += kind.plan.width) {
        std::reverse(row, row + kind.plan.width);
    }
    kind.openings = kind.openings.mirrored();
    for (Vec3& point : kind.bends) {
        point = mirrored(point);
    }
    for (CarriedObject& object : kind.objects) {
        object.position = mirrored(object.position);
        object.headingDegrees = 0 - object.headingDegrees;
    }
    kind.found = nullptr;
    kind.voxels = nullptr;
    kind.mirror = nullptr;
    return kind;
}

} // namespace chicane
