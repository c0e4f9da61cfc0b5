#include "core/baking/parts/mesh_parts.h"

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
