#pragma once

#include "core/geometry/vec.h"

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace chicane::vb {

/// From the most important to the least.
enum class Detail : std::uint8_t { RoadEdges, Walls, Ramps, Beams, Devices, Ridges, Gates, Landmarks, Count };

constexpr std::array<std::string_view, 8> namesOf(Detail /*kind*/) {
    return {"road-edges", "walls", "ramps", "beams", "devices", "ridges", "gates", "landmarks"};
}

/// The road's edges are medium, and nothing else is.
enum class Shade : std::uint8_t { Dark = 1, Medium = 2, Bright = 3 };

struct Line {
    Vec3 from;
    Vec3 to;
    Shade shade;
    /// Of the wall that stands on it, if any. So a wall collides exactly where it is drawn.
    double wallHeight = 0;
};

/// Lines that are kept or shed together.
struct Figure {
    Detail detail;
    Shade shade;
    std::vector<Vec3> points;
    double wallHeight = 0;
};

using Figures = std::vector<Figure>;

} // namespace chicane::vb
