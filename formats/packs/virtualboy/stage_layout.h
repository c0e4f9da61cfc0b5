#pragma once

#include "core/level/level.h"

namespace chicane::vb {

/// Whole pixels in VUEngine's axes: +x right, +y down, +z away.
using Pixel = glm::ivec3;

/// VUEngine's default fixed-point type ends here.
inline constexpr int maxStagePixels = 8191;

/// One pixel to a unit. The world is turned half round about x, which makes y point down without mirroring it, and
/// shifted so that the route lies in positive coordinates with room for the camera.
class StageFrame {
public:
    explicit StageFrame(const Level& level);

    Pixel toPixels(const Vec3& world) const;
    /// Where the world's origin is, in pixels.
    const Pixel& origin() const { return m_origin; }
    const Pixel& size() const { return m_size; }
    /// A heading as VUEngine's turn about y, 512 to a circle.
    static int yawOf(const Vec3& direction);

private:
    Pixel m_origin{0};
    Pixel m_size{0};
};

enum class Shade : std::uint8_t { Dark = 1, Medium = 2, Bright = 3 };

struct Line {
    Vec3 from;
    Vec3 to;
    Shade shade;
};

/// One stretch of the lap. Both arms of a fork share their segments, so the order stays a simple list.
struct Segment {
    std::vector<Line> lines;
    std::vector<Box> walls;

    Box bounds() const;
};

struct StageLayout {
    std::vector<Segment> segments;
    std::vector<int> segmentOfWaypoint;
};

/// The level must have a route that finishes.
StageLayout layOutStage(const Level& level);

} // namespace chicane::vb
