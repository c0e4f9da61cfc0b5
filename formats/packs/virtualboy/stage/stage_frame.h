#pragma once

#include "core/level/route.h"

namespace chicane::vb {

/// Whole pixels in VUEngine's axes: +x right, +y down, +z away.
using Pixel = glm::ivec3;

/// VUEngine's default fixed-point type ends here.
inline constexpr int maxStagePixels = 8191;

/// The camera stays this far inside a stage.
inline constexpr int stageMargin = 384;

/// Whether a stage can be put round this, with room for the camera.
inline bool fitsOnStage(const Box& bounds) {
    return std::max(bounds.size().x, bounds.size().z) <= maxStagePixels - 2 * stageMargin;
}

/// One pixel to a unit. The world is turned half round about x, which makes y point down without mirroring it, and
/// shifted so that the route lies in positive coordinates with room for the camera.
class StageFrame {
public:
    explicit StageFrame(const Route& route);

    static Vec3 turned(const Vec3& direction) { return {direction.x, -direction.y, -direction.z}; }
    Vec3 toStage(const Vec3& world) const { return Vec3(m_origin) + turned(world); }
    Pixel toPixels(const Vec3& world) const { return m_origin + Pixel(glm::round(turned(world))); }
    /// Where the world's origin is, in pixels.
    const Pixel& origin() const { return m_origin; }
    const Pixel& size() const { return m_size; }
    /// Whether one stage holds the whole route.
    bool fits() const { return std::max(m_size.x, m_size.z) <= maxStagePixels; }

    /// A heading as a turn about y. VUEngine has 512 steps to a circle.
    static int yawOf(const Vec3& direction, int steps = 512);

private:
    Pixel m_origin{0};
    Pixel m_size{0};
};

} // namespace chicane::vb
