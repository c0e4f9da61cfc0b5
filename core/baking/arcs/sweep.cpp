#include "core/baking/arcs/sweep.h"

#include "core/baking/parts/mesh_parts.h"

namespace chicane {

void Sweep::add(std::span<const Vec3> corners, std::span<const glm::vec2> uvs) {
    const bool isLow =
        !m_isOnTerrain && std::ranges::all_of(corners, [](const Vec3& corner) { return corner.y < 0.1; });
    if (isLow && glm::cross(corners[2] - corners[0], corners.back() - corners[1]).y <= 1e-6) {
        return;
    }
    // A quad that a line has cut has no more corners than this.
    std::array<Vec3, 8> local{};
    std::ranges::transform(corners, local.begin(), [&](const Vec3& corner) { return corner - m_origin; });
    if (m_isDrawn) {
        addFace(mesh, std::span(local).first(corners.size()), uvs);
    } else {
        addPolygon(triangles, std::span(local).first(corners.size()));
    }
}

} // namespace chicane
