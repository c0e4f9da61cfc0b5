#pragma once

#include "core/level/level.h"
#include "formats/packs/virtualboy/course.h"

#include <string_view>

namespace chicane::vb {

/// From the most important to the least.
enum class Detail : std::uint8_t { RoadEdges, Ramps, Beams, Devices, Gates, Landmarks, Count };

constexpr std::array<std::string_view, 6> namesOf(Detail /*kind*/) {
    return {"road-edges", "ramps", "beams", "devices", "gates", "landmarks"};
}

enum class Shade : std::uint8_t { Dark = 1, Medium = 2, Bright = 3 };

struct Line {
    Vec3 from;
    Vec3 to;
    Shade shade;
};

/// Lines that are kept or shed together.
struct Figure {
    Detail detail;
    Shade shade;
    std::vector<Vec3> points;
};

/// All that could be streamed with one station of a course.
struct Scenery {
    std::vector<Figure> figures;
    std::vector<Box> walls;
};

inline constexpr double wallThickness = 4;

/// One for each station. What is far from the route is left out.
std::vector<Scenery> sceneryOf(const Level& level, const Course& course);

} // namespace chicane::vb
