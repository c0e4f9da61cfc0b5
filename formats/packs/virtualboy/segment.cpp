#include "formats/packs/virtualboy/segment.h"

namespace chicane::vb {
namespace {

/// VUEngine does not test colliders whose middles are over 256 pixels apart.
constexpr double longestWall = 2 * cellSize;
/// The ROM's clipping is exact to a pixel or two up to this.
constexpr double longestLine = 4 * cellSize + 1;

void addLine(std::vector<Line>& lines, const Line& line) {
    for (Line& other : lines) {
        if (other.shade == line.shade && glm::distance(other.to, line.from) < 0.5 &&
            glm::distance(other.from, line.to) <= longestLine &&
            glm::distance(nearestOnSegment(other.from, line.to, line.from), line.from) < 0.3) {
            other.to = line.to;
            return;
        }
    }
    // A line from a point to itself could be taken for the end of a mesh.
    if (glm::round(line.from) != glm::round(line.to)) {
        lines.push_back(line);
    }
}

} // namespace

void Segment::add(const Figure& figure) {
    for (std::size_t index = 1; index < figure.points.size(); ++index) {
        const Vec3& from = figure.points[index - 1];
        const Vec3& to = figure.points[index];
        const double parts = std::ceil(glm::distance(from, to) / longestLine);
        for (int part = 0; part < parts; ++part) {
            addLine(lines, {glm::mix(from, to, part / parts), glm::mix(from, to, (part + 1) / parts), figure.shade});
        }
    }
}

void Segment::add(const Box& wall) {
    for (Box& other : walls) {
        Box both = other;
        both.include(wall);
        const Vec3 size = both.size();
        if (std::min(size.x, size.z) == wallThickness && std::max(size.x, size.z) <= longestWall) {
            other = both;
            return;
        }
    }
    walls.push_back(wall);
}

Load Segment::load() const {
    std::vector<std::array<long, 4>> vertices;
    for (const Line& line : lines) {
        for (const Vec3& end : {line.from, line.to}) {
            vertices.push_back(
                {static_cast<long>(line.shade), std::lround(end.x), std::lround(end.y), std::lround(end.z)});
        }
    }
    std::ranges::sort(vertices);
    const auto distinct = static_cast<int>(std::ranges::unique(vertices).begin() - vertices.begin());
    const auto lineCount = static_cast<int>(lines.size());
    return {lineCount, lineCount + 2 * distinct, static_cast<int>(walls.size()) + 1};
}

Box Segment::bounds() const {
    Box box;
    for (const Line& line : lines) {
        box.include(line.from);
        box.include(line.to);
    }
    for (const Box& wall : walls) {
        box.include(wall);
    }
    return box;
}

} // namespace chicane::vb
