#include "formats/models/triangulation.h"

#include <GL/glu.h>

#include <algorithm>
#include <memory>

namespace chicane {
namespace {

using CornerTriples = std::vector<std::array<std::size_t, 3>>;

/// Its length is twice the face's area.
Vec3 normalOf(std::span<const Vec3> corners) {
    Vec3 sum{0};
    for (std::size_t next = 2; next < corners.size(); ++next) {
        sum += glm::cross(corners[next - 1] - corners[0], corners[next] - corners[0]);
    }
    return sum;
}

/// Positive for a turn the way that the face winds.
double turnOf(const Vec3& from, const Vec3& via, const Vec3& to, const Vec3& normal) {
    return glm::dot(glm::cross(via - from, to - via), normal);
}

/// Along the shorter diagonal, unless that lies outside it.
CornerTriples splitQuad(std::span<const Vec3> corners, const Vec3& normal) {
    const auto isReflex = [&](std::size_t at) {
        return turnOf(corners[(at + 3) % 4], corners[at], corners[(at + 1) % 4], normal) < 0;
    };
    const auto squared = [&](std::size_t from) {
        const glm::vec3 diagonal = glm::vec3(corners[from + 2]) - glm::vec3(corners[from]);
        return glm::dot(diagonal, diagonal);
    };
    if (isReflex(0) || isReflex(2) || (squared(0) < squared(1) && !isReflex(1) && !isReflex(3))) {
        return {{0, 1, 2}, {0, 2, 3}};
    }
    return {{0, 1, 3}, {1, 2, 3}};
}

/// Whether its edges cross more often than it has corners. GLU takes memory for each crossing.
bool isTangled(std::span<const Vec3> corners, const Vec3& normal) {
    const auto straddles = [&](std::size_t edge, std::size_t other) {
        const auto side = [&](std::size_t at) { return turnOf(corners[edge - 1], corners[edge], corners[at], normal); };
        return side(other - 1) * side(other) < 0;
    };
    std::size_t crossings = 0;
    for (std::size_t edge = 1; edge < corners.size() && crossings <= corners.size(); ++edge) {
        for (std::size_t other = edge + 2; other < corners.size(); ++other) {
            crossings += straddles(edge, other) && straddles(other, edge) ? 1 : 0;
        }
    }
    return crossings > corners.size();
}

void keepCorner(void* corner, void* found) {
    static_cast<std::vector<const Vec3*>*>(found)->push_back(static_cast<const Vec3*>(corner));
}

/// Where corners coincide or edges cross, the nearest corner serves, with its normal and its place in the texture.
void chooseCorner(const GLdouble* /*place*/, void** corners, const GLfloat* weights, void** chosen) {
    *chosen = corners[std::max_element(weights, weights + 4) - weights];
}

/// Given this, GLU makes separate triangles, and no fans or strips.
void ignoreEdgeFlag(GLboolean /*isOnOutline*/) {}

CornerTriples tessellate(std::vector<Vec3> corners, const Vec3& normal) {
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
    GLUtesselator* glu = owner.get();
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(keepCorner));
    gluTessCallback(glu, GLU_TESS_COMBINE, reinterpret_cast<_GLUfuncptr>(chooseCorner));
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, reinterpret_cast<_GLUfuncptr>(ignoreEdgeFlag));
    gluTessProperty(glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    gluTessNormal(glu, normal.x, normal.y, normal.z);
    std::vector<const Vec3*> found;
    gluTessBeginPolygon(glu, static_cast<void*>(&found));
    gluTessBeginContour(glu);
    for (Vec3& corner : corners) {
        gluTessVertex(glu, &corner.x, &corner);
    }
    gluTessEndContour(glu);
    gluTessEndPolygon(glu);

    CornerTriples triangles(found.size() / 3);
    for (std::size_t index = 0; index < 3 * triangles.size(); ++index) {
        triangles[index / 3][index % 3] = found[index] - corners.data();
    }
    return triangles;
}

} // namespace

CornerTriples triangulate(std::span<const Vec3> corners) {
    const Vec3 normal = normalOf(corners);
    if (corners.size() == 4) {
        return splitQuad(corners, normal);
    }
    if (corners.size() > 4 && !isTangled(corners, normal)) {
        return tessellate({corners.begin(), corners.end()}, normal);
    }
    CornerTriples fan;
    for (std::size_t next = 2; next < corners.size(); ++next) {
        fan.push_back({0, next - 1, next});
    }
    return fan;
}

} // namespace chicane
