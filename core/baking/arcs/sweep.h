#pragma once

#include "core/model/baked.h"

namespace chicane {

inline constexpr double sectionLength = 2 * cellSize;
/// A mesh takes fewer stations than a solid, about this far apart.
inline constexpr double drawnStep = 7;

/// Gathers faces round an origin of their own, as a mesh or as a solid's triangles.
class Sweep {
public:
    Sweep(bool isOnTerrain, const Vec3& origin, bool isDrawn)
        : m_isOnTerrain(isOnTerrain), m_origin(origin), m_isDrawn(isDrawn) {}

    Mesh mesh;
    std::vector<Triangle> triangles;

    /// Anticlockwise from outside. Of what lies on level ground with no terrain, only the top is kept.
    void add(std::span<const Vec3> corners, std::span<const glm::vec2> uvs);
    void add(const std::array<Vec3, 4>& corners, const glm::vec2& uv) { add(corners, std::array{uv, uv, uv, uv}); }

private:
    bool m_isOnTerrain;
    Vec3 m_origin;
    bool m_isDrawn;
};

} // namespace chicane
