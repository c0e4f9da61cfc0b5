#include "core/baking/parts/mesh_parts.h"
#include "core/geometry/polygon.h"

namespace chicane {

void addFace(Mesh& mesh, std::span<const Vec3> corners, std::span<const glm::vec2> uvs) {
    const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
    Vec3 area{0};
    for (std::uint32_t index = 2; index < corners.size(); ++index) {
        const Vec3 part = glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
        if (lengthSquared(part) > 1e-10) {
            area += part;
            mesh.indices.insert(mesh.indices.end(), {base, base + index - 1, base + index});
        }
    }
    for (std::size_t index = 0; area != Vec3{0} && index < corners.size(); ++index) {
        mesh.vertices.push_back({corners[index], unitOr(area, up), uvs[index]});
        mesh.bounds.include(corners[index]);
    }
}

void addBox(Mesh& mesh, const Box& box, double shareOfTexture) {
    for (const auto& [normalAxis, uAxis, vAxis] : {std::array{0, 2, 1}, {1, 0, 2}, {2, 0, 1}}) {
        for (const int side : {0, 1}) {
            std::array<Vec3, 4> corners{};
            std::array<glm::vec2, 4> uvs{};
            for (int corner = 0; corner < 4; ++corner) {
                Vec3 share{0};
                share[normalAxis] = side;
                share[uAxis] = corner == 1 || corner == 2 ? 1 : 0;
                share[vAxis] = corner >= 2 ? 1 : 0;
                corners[corner] = glm::mix(box.min, box.max, share);
                uvs[corner] = Vec2{share[uAxis], share[vAxis]} * shareOfTexture;
            }
            if (Triangle::through(corners[0], corners[1], corners[2]).normal[normalAxis] * (2 * side - 1) < 0) {
                std::ranges::reverse(corners);
                std::ranges::reverse(uvs);
            }
            addFace(mesh, corners, uvs);
        }
    }
}

Vertex vertexBetween(const Vertex& from, const Vertex& to, double share) {
    return {glm::mix(Vec3(from.position), Vec3(to.position), share),
            unitOr(glm::mix(Vec3(from.normal), Vec3(to.normal), share), from.normal),
            glm::mix(Vec2(from.uv), Vec2(to.uv), share)};
}

Mesh meshOver(const Mesh& mesh, const Box& box, const Vec3& shift) {
    Mesh cut{.texture = mesh.texture, .opacity = mesh.opacity};
    mesh.forEachPart([&](MeshPart part, std::span<const std::uint32_t> indices) {
        const std::size_t before = cut.triangleCount();
        for (; !indices.empty(); indices = indices.subspan(3)) {
            std::vector polygon{mesh.vertices[indices[0]], mesh.vertices[indices[1]], mesh.vertices[indices[2]]};
            for (const int axis : {0, 2}) {
                polygon = partWhere(
                    polygon, [&](const Vertex& at) { return at.position[axis] - box.min[axis]; }, vertexBetween);
                polygon = partWhere(
                    polygon, [&](const Vertex& at) { return box.max[axis] - at.position[axis]; }, vertexBetween);
            }
            for (std::size_t last = 2; last < polygon.size(); ++last) {
                for (Vertex corner : {polygon[0], polygon[last - 1], polygon[last]}) {
                    corner.position = Vec3(corner.position) + shift;
                    cut.indices.push_back(cut.vertices.size());
                    cut.vertices.push_back(corner);
                    cut.bounds.include(Vec3(corner.position));
                }
            }
        }
        part.triangles = cut.triangleCount() - before;
        if (part.triangles > 0 && !mesh.parts.empty()) {
            cut.parts.push_back(part);
        }
    });
    return cut;
}

Mesh scaledMesh(Mesh mesh, double scale) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.position *= scale;
    }
    mesh.bounds = {mesh.bounds.min * scale, mesh.bounds.max * scale};
    return mesh;
}

std::vector<Triangle> trianglesOf(const Mesh& mesh) {
    const auto cornerAt = [&](std::size_t index) { return Vec3(mesh.vertices[mesh.indices[index]].position); };
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.triangleCount());
    for (std::size_t index = 0; index < mesh.indices.size(); index += 3) {
        const std::array corners{cornerAt(index), cornerAt(index + 1), cornerAt(index + 2)};
        if (lengthSquared(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) > 1e-12) {
            triangles.push_back(Triangle::through(corners[0], corners[1], corners[2]));
        }
    }
    return triangles;
}

void addMesh(Contents& contents, const Placement& placement, Mesh mesh, Category source) {
    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    contents.meshes.push_back({placement, shared, shared, source});
}

void addSolid(Contents& contents, const Placement& placement, std::vector<Triangle> triangles, Category source) {
    if (!triangles.empty()) {
        contents.solids.push_back(
            {.placement = placement, .shape = std::make_shared<Shape>(std::move(triangles)), .source = source});
    }
}

} // namespace chicane
