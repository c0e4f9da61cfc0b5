#include "core/baking/tiles/winding.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/tiles/tile_floors.h"

namespace chicane {
namespace {

/// A triangle that lies open to the sky.
struct OpenFace {
    std::size_t firstIndex;
    double area;  ///< Seen from above, and negative if it faces down.
    bool isSolid; ///< Whether a face under it looks the other way.
};

std::vector<OpenFace> openFacesOf(const Mesh& mesh) {
    constexpr double hair = 0.01;
    const Shape shape(trianglesOf(mesh));
    std::vector<OpenFace> faces;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](int at) { return Vec3(mesh.vertices[mesh.indices[first + at]].position); };
        const Vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        if (std::abs(area.y) <= 0.7 * glm::length(area)) {
            continue;
        }
        const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3.0;
        bool isOpen = true;
        bool isSolid = false;
        for (const auto& [height, normal] : crossingsOver(shape, middle)) {
            const bool isOpposed = normal.y * area.y < 0;
            // Markings lie just over a road, and face its way.
            isOpen = isOpen && height < middle.y + (isOpposed ? -hair : 0.5);
            isSolid = isSolid || isOpposed;
        }
        if (isOpen) {
            faces.push_back({first, area.y, isSolid});
        }
    }
    return faces;
}

void turnOver(Mesh& mesh, std::size_t first) {
    std::swap(mesh.indices[first], mesh.indices[first + 2]);
    const auto corner = [&](int at) -> Vertex& { return mesh.vertices[mesh.indices[first + at]]; };
    const glm::vec3 front =
        glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    for (const int at : {0, 1, 2}) {
        corner(at).normal *= glm::dot(corner(at).normal, front) < 0 ? -1 : 1;
    }
}

} // namespace

Mesh woundUpwards(Mesh mesh) {
    std::vector<OpenFace> faces = openFacesOf(mesh);
    double all = 0;
    double solid = 0;
    for (const OpenFace& face : faces) {
        all += face.area;
        solid += face.isSolid ? face.area : 0;
    }
    const bool isInsideOut = all < 0 && solid < 0;
    for (std::size_t first = 0; isInsideOut && first < mesh.indices.size(); first += 3) {
        turnOver(mesh, first);
    }
    for (const OpenFace& face : faces) {
        if (!face.isSolid && (face.area < 0) != isInsideOut) {
            turnOver(mesh, face.firstIndex);
        }
    }
    return mesh;
}

} // namespace chicane
