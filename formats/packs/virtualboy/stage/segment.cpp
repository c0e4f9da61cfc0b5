#include "formats/packs/virtualboy/stage/segment.h"
#include "core/geometry/grid.h"
#include <bitset>

namespace chicane::vb {
namespace {

/// The ROM's clipping is exact to a pixel or two up to this.
constexpr double longestLine = 4 * cellSize + 1;

void addLine(std::vector<Line>& lines, const Line& line) {
    for (Line& other : lines) {
        if (other.shade == line.shade && other.wallHeight == line.wallHeight &&
            glm::distance(other.to, line.from) < 0.5 && glm::distance(other.from, line.to) <= longestLine &&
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

/// Visits the equal parts of a line that are no longer than this.
void forEachPart(const Line& line, double longest, auto&& visit) {
    const double parts = std::ceil(glm::distance(line.from, line.to) / longest);
    for (int part = 0; part < parts; ++part) {
        visit(Line{glm::mix(line.from, line.to, part / parts), glm::mix(line.from, line.to, (part + 1) / parts),
                   line.shade, line.wallHeight});
    }
}

} // namespace

void Segment::add(const Figure& figure) {
    for (std::size_t index = 1; index < figure.points.size(); ++index) {
        forEachPart({figure.points[index - 1], figure.points[index], figure.shade, figure.wallHeight}, longestLine,
                    [this](const Line& part) { addLine(lines, part); });
    }
}

std::vector<Line> Segment::shortLines() const {
    constexpr double longestShortLine = cellSize / 2 + 0.5;
    std::vector<Line> parts;
    for (const Line& line : lines) {
        // Only a wall runs past the camera. What else is long lies across the road, and leaves the picture whole.
        forEachPart(line, line.wallHeight > 0 ? longestShortLine : 2 * longestShortLine,
                    [&](const Line& part) { parts.push_back(part); });
    }
    return parts;
}

Load Segment::load() const {
    // A line has a list node, and a vertex has itself and a node. A mesh and an actor have lists and nodes too.
    constexpr int blocksPerMesh = 3;
    constexpr int blocksPerActor = 3;
    const std::vector<Line> parts = shortLines();
    std::vector<std::array<long, 4>> vertices;
    std::bitset<4> shades;
    for (const Line& line : parts) {
        shades.set(static_cast<std::size_t>(line.shade));
        for (const Vec3& end : {line.from, line.to}) {
            vertices.push_back(
                {static_cast<long>(line.shade), std::lround(end.x), std::lround(end.y), std::lround(end.z)});
        }
    }
    std::ranges::sort(vertices);
    const auto distinct = std::ranges::unique(vertices).begin() - vertices.begin();
    return {static_cast<int>(lines.size()), static_cast<int>(std::ssize(parts) + 2 * distinct) +
                                                blocksPerMesh * static_cast<int>(shades.count()) + blocksPerActor};
}

Box Segment::bounds() const {
    Box box;
    for (const Line& line : lines) {
        box.include(line.from);
        box.include(line.to);
    }
    return box;
}

} // namespace chicane::vb
