#include "drawing/depth_raster.h"

namespace chicane {
namespace {

/// Round the part of a projected triangle that is in front of the eye, in pixels.
Box pixelBoundsOf(const Mat3& corners) {
    constexpr double nearest = 1;
    Box bounds;
    for (int index = 0; index < 3; ++index) {
        const Vec3& from = corners[index];
        const Vec3& to = corners[(index + 1) % 3];
        if (from.z >= nearest) {
            bounds.include(from / from.z);
        }
        if ((from.z >= nearest) != (to.z >= nearest)) {
            bounds.include(glm::mix(from, to, (nearest - from.z) / (to.z - from.z)) / nearest);
        }
    }
    return bounds;
}

} // namespace

DepthRaster::DepthRaster(const Camera& camera)
    : m_eye(camera.eye), m_size(camera.pixels.width(), camera.pixels.height()), m_samples(indexOf(0, m_size.y)) {
    const Vec3 corner = camera.rayThrough({0, 0});
    m_fromPixels = {camera.rayThrough({1, 0}) - corner, camera.rayThrough({0, 1}) - corner, corner};
    m_toPixels = glm::inverse(m_fromPixels);
}

Vec3 DepthRaster::rayThrough(const QPoint& pixel) const {
    return m_fromPixels * Vec3{pixel.x() + 0.5, pixel.y() + 0.5, 1};
}

bool DepthRaster::hides(const Vec3& point) const {
    const Vec3 seen = project(point);
    const Vec2 pixel = Vec2(seen) / seen.z;
    return seen.z > 0 && pixel == glm::clamp(pixel, Vec2{0}, Vec2(m_size - 1)) &&
           m_samples[indexOf(static_cast<int>(pixel.x), static_cast<int>(pixel.y))].depth < seen.z;
}

void DepthRaster::draw(const MeshInstance& instance, Faces faces) {
    const Mesh& mesh = *instance.mesh;
    const Mat3 turn = instance.placement.axes();
    std::vector<Vec3> projected(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, projected.begin(), [&](const Vertex& vertex) {
        return project(instance.placement.position + turn * Vec3(vertex.position));
    });
    mesh.forEachPart([&](const MeshPart& part, std::span<const std::uint32_t> indices) {
        for (; indices.size() >= 3; indices = indices.subspan(3)) {
            const Mat3 corners{projected[indices[0]], projected[indices[1]], projected[indices[2]]};
            const double winding = glm::determinant(corners);
            if (winding != 0 && (part.isTwoSided || (winding < 0) == (faces == Faces::Front))) {
                fill(mesh, corners,
                     {&mesh.vertices[indices[0]], &mesh.vertices[indices[1]], &mesh.vertices[indices[2]]},
                     winding < 0 ? turn : -turn);
            }
        }
    });
}

void DepthRaster::fill(const Mesh& mesh, const Mat3& corners, const std::array<const Vertex*, 3>& vertices,
                       const Mat3& turn) {
    const Box bounds = pixelBoundsOf(corners);
    if (bounds.empty()) {
        return;
    }
    const glm::ivec2 first = glm::clamp(glm::round(Vec2(bounds.min)), Vec2{0}, Vec2(m_size));
    const glm::ivec2 end = glm::clamp(glm::round(Vec2(bounds.max)), Vec2{0}, Vec2(m_size));
    // It gives each corner's share of a pixel, over the depth there. So no triangle needs clipping.
    const Mat3 toShares = glm::inverse(corners);
    const Mat3 normals = turn * Mat3{Vec3(vertices[0]->normal), Vec3(vertices[1]->normal), Vec3(vertices[2]->normal)};
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Vec3 overDepth = toShares * Vec3{x + 0.5, y + 0.5, 1};
            const double depth = 1 / (overDepth.x + overDepth.y + overDepth.z);
            const Vec3 shares = overDepth * depth;
            Sample& sample = m_samples[indexOf(x, y)];
            if (depth < 1 || depth >= sample.depth || std::min({shares.x, shares.y, shares.z}) < -1e-6) {
                continue;
            }
            const std::size_t texel = mesh.texture.indexAt(
                Vec2(vertices[0]->uv) * shares.x + Vec2(vertices[1]->uv) * shares.y + Vec2(vertices[2]->uv) * shares.z);
            if (mesh.opacityAt(texel) >= Mesh::halfOpaque) {
                sample = {static_cast<float>(depth), mesh.texture.texels[texel], normals * shares};
            }
        }
    }
}

} // namespace chicane
