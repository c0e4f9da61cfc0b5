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
    for (std::size_t index = 0; index < mesh.indices.size(); index += 3) {
        std::swap(mesh.indices[index], mesh.indices[index + 2]);
    }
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

Side mirrored(Side side) {
    return turned(Side::South, -static_cast<int>(side));
}

std::shared_ptr<const Course> mirrored(const Course& course) {
    Course mirror{course.openings.mirrored()};
    for (const Side side : allSides) {
        mirror.mouths[static_cast<std::size_t>(side)] = mirrored(course.mouth(mirrored(side)));
    }
    for (const auto& [ends, line] : course.ways) {
        const std::pair<Side, Side> sides = std::minmax({mirrored(ends.first), mirrored(ends.second)});
        for (const Vec3& point : course.way(mirrored(sides.first), mirrored(sides.second))) {
            mirror.ways[sides].push_back(mirrored(point));
        }
    }
    return std::make_shared<Course>(std::move(mirror));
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
        const bool isOwnLod = instance.lod == instance.mesh;
        instance.mesh = mirrored(*instance.mesh);
        instance.lod = isOwnLod ? instance.mesh : mirrored(*instance.lod);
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
    kind.carried = mirrorOf(std::move(kind.carried));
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
    kind.course = kind.course ? mirrored(*kind.course) : nullptr;
    kind.offset = mirrored(kind.offset);
    kind.inner = kind.inner.mirrored();
    kind.parts.clear();
    kind.found = nullptr;
    kind.voxels = nullptr;
    kind.mirror = nullptr;
    return kind;
}

} // namespace chicane
