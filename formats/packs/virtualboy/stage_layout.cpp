#include "formats/packs/virtualboy/stage_layout.h"

#include <map>

namespace chicane::vb {
namespace {

/// Short, because a game keeps three segments at a time in the console's 64 KiB of work RAM.
constexpr double segmentLength = 3 * cellSize;
/// VUEngine does not test colliders whose middles are over 256 pixels apart.
constexpr double longestWall = 2 * cellSize;
constexpr double wallThickness = 4;
constexpr double wallHeight = 16;

/// A part of the route that lies within one segment.
struct Stretch {
    Vec3 from;
    Vec3 to;
    Vec3 fromSide; ///< From the middle to the right-hand edge.
    Vec3 toSide;
    int segment;
};

class Cutter {
public:
    explicit Cutter(const Route& route)
        : m_route(route),
          m_lap(route.waypoints.front().remaining),
          m_count(std::max(1, static_cast<int>(std::round(m_lap / segmentLength)))) {}

    int count() const { return m_count; }

    int segmentAt(double remaining) const {
        return static_cast<int>(std::clamp((m_lap - remaining) / m_lap * m_count, 0.0, m_count - 1.0));
    }

    std::vector<Stretch> stretches() const {
        std::vector<Stretch> all;
        for (const RouteEdge& edge : m_route.edges) {
            if (edge.kind == EdgeKind::Teleport) {
                continue;
            }
            const RouteWaypoint& from = m_route.waypoints[edge.from];
            const RouteWaypoint& to = m_route.waypoints[edge.to];
            const int pieces = std::max(1, static_cast<int>(std::round(edge.length / cellSize)));
            const Vec3 plainSide = rightOf(edge.direction) * ((from.width + to.width) / 4);
            for (int piece = 0; piece < pieces; ++piece) {
                const double remaining = glm::mix(from.remaining, m_route.remainingAfter(edge), (piece + 0.5) / pieces);
                all.push_back({glm::mix(from.position, to.position, static_cast<double>(piece) / pieces),
                               glm::mix(from.position, to.position, (piece + 1.0) / pieces),
                               piece == 0 ? sideAt(from) : plainSide, piece + 1 == pieces ? sideAt(to) : plainSide,
                               segmentAt(remaining)});
            }
        }
        return all;
    }

private:
    /// Mitred, so that the road keeps its width round a corner. It follows the longer edge where there is little turn.
    Vec3 sideAt(const RouteWaypoint& waypoint) const {
        const RouteEdge& in = m_route.edges[waypoint.edgesIn.empty() ? waypoint.edgesOut[0] : waypoint.edgesIn[0]];
        const RouteEdge& out = m_route.edges[waypoint.edgesOut.empty() ? waypoint.edgesIn[0] : waypoint.edgesOut[0]];
        const double cosine = glm::dot(waypoint.gateNormal, out.direction);
        if (cosine > 0.95 && std::abs(in.length - out.length) > 1) {
            return rightOf((in.length > out.length ? in : out).direction) * (waypoint.width / 2);
        }
        return rightOf(waypoint.gateNormal) * (waypoint.width / 2 / std::max(cosine, 0.5));
    }

    const Route& m_route;
    double m_lap;
    int m_count;
};

/// Lengthens a line that ends where this one begins and runs the same way, if there is one.
void addLine(Segment& segment, const Line& line) {
    for (Line& other : segment.lines) {
        const bool continues = other.shade == line.shade && glm::distance(other.to, line.from) < 0.5;
        if (continues && glm::distance(nearestOnSegment(other.from, line.to, line.from), line.from) < 0.3) {
            other.to = line.to;
            return;
        }
    }
    if (glm::distance(line.from, line.to) >= 2) {
        segment.lines.push_back(line);
    }
}

void addWall(Segment& segment, const Box& wall) {
    for (Box& other : segment.walls) {
        Box both = other;
        both.include(wall);
        const Vec3 size = both.size();
        if (std::min(size.x, size.z) == wallThickness && std::max(size.x, size.z) <= longestWall) {
            other = both;
            return;
        }
    }
    segment.walls.push_back(wall);
}

/// Which stretches pass over each cell.
class Footprint {
public:
    explicit Footprint(const std::vector<Stretch>& stretches) {
        for (const Stretch& stretch : stretches) {
            Box box{stretch.from, stretch.from};
            box.include(stretch.to);
            const Cell first = Cell::under(box.grown(halfWidthOf(stretch)).min);
            const Cell last = Cell::under(box.grown(halfWidthOf(stretch)).max);
            for (Cell cell = first; cell.z <= last.z; ++cell.z) {
                for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                    m_nearby[cell].push_back(&stretch);
                }
            }
        }
    }

    /// Null if the point is far from the route.
    const Stretch* nearest(const Vec3& point) const {
        const auto found = m_nearby.find(Cell::under(point));
        if (found == m_nearby.end()) {
            return nullptr;
        }
        return *std::ranges::min_element(found->second, {}, [&](const Stretch* stretch) {
            return glm::distance(nearestOnSegment(stretch->from, stretch->to, point), point);
        });
    }

    /// VUEngine's boxes cannot be turned, so walls stand on those borders of the road's cells that it does not cross.
    void addWalls(StageLayout& layout) const {
        for (const auto& [cell, nearby] : m_nearby) {
            const bool isRoad = std::ranges::any_of(allSides, [&, at = cell](Side side) { return crosses(at, side); });
            for (const Side side : allSides) {
                const Vec3 middle = cell.centre() + sideVector(side) * (cellSize / 2 - wallThickness / 2);
                if (isRoad && !crosses(cell, side)) {
                    const Stretch& stretch = *nearest(cell.centre());
                    const Vec3 half = glm::abs(sideVector(turned(side, 1))) * (cellSize / 2) +
                                      glm::abs(sideVector(side)) * (wallThickness / 2);
                    const Vec3 foot = middle + up * std::round(stretch.from.y);
                    addWall(layout.segments[stretch.segment], {foot - half, foot + half + up * wallHeight});
                }
            }
        }
    }

private:
    static double halfWidthOf(const Stretch& stretch) {
        return std::min(glm::length(stretch.fromSide), glm::length(stretch.toSide));
    }

    bool crosses(const Cell& cell, Side side) const {
        constexpr int samples = 8;
        for (int sample = 0; sample < samples; ++sample) {
            const Vec3 point = cell.centre() + sideVector(side) * (cellSize / 2 - wallThickness) +
                               sideVector(turned(side, 1)) * (((sample + 0.5) / samples - 0.5) * cellSize);
            const auto covers = [&](const Stretch* stretch) {
                return flatDistanceToSegment(stretch->from, stretch->to, point) < halfWidthOf(*stretch);
            };
            if (std::ranges::any_of(m_nearby.at(cell), covers)) {
                return true;
            }
        }
        return false;
    }

    std::map<Cell, std::vector<const Stretch*>> m_nearby;
};

void addPolyline(StageLayout& layout, const Footprint& footprint, const std::vector<Vec3>& points, Shade shade) {
    for (std::size_t index = 1; index < points.size(); ++index) {
        if (const Stretch* stretch = footprint.nearest((points[index - 1] + points[index]) / 2.0)) {
            addLine(layout.segments[stretch->segment], {points[index - 1], points[index], shade});
        }
    }
}

void addDevices(const Level& level, const Footprint& footprint, StageLayout& layout) {
    for (Wireframe wireframe : level.all(&Contents::wireframes)) {
        for (Vec3& point : wireframe.points) {
            point = wireframe.placement.toWorld(point);
        }
        addPolyline(layout, footprint, wireframe.points, Shade::Bright);
    }
    for (const auto& beam : level.beams) {
        constexpr double spacing = 28;
        std::vector<Vec3> points;
        for (const double place : beam->places(spacing, 1)) {
            points.push_back(beam->frameAt(place).position);
        }
        addPolyline(layout, footprint, points, Shade::Dark);
    }
}

void addArch(const RouteWaypoint& gate, Segment& segment) {
    constexpr double archHeight = 24;
    const Vec3 side = rightOf(gate.gateNormal) * (gate.width / 2);
    const std::array corners{gate.position - side, gate.position - side + up * archHeight,
                             gate.position + side + up * archHeight, gate.position + side};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        addLine(segment, {corners[index], corners[(index + 1) % corners.size()], Shade::Bright});
    }
}

} // namespace

StageFrame::StageFrame(const Level& level) {
    // The camera stays a screen inside the stage, and needs room above the road.
    constexpr Vec3 margin{384, 224, 384};
    Box bounds;
    for (const RouteWaypoint& waypoint : level.route->waypoints) {
        bounds.include(Box{waypoint.position, waypoint.position}.grown(waypoint.width / 2));
    }
    if (!bounds.empty()) {
        m_origin = glm::round(Vec3{-bounds.min.x, bounds.max.y, bounds.max.z} + margin);
        m_size = glm::ceil(bounds.size() + margin * 2.0);
    }
}

Pixel StageFrame::toPixels(const Vec3& world) const {
    return m_origin + Pixel(glm::round(Vec3{world.x, -world.y, -world.z}));
}

int StageFrame::yawOf(const Vec3& direction) {
    return static_cast<int>(std::round(headingDegrees({direction.x, 0, -direction.z}) * 512 / 360)) % 512;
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

StageLayout layOutStage(const Level& level) {
    const Route& route = *level.route;
    const Cutter cutter(route);
    const std::vector<Stretch> stretches = cutter.stretches();
    StageLayout layout;
    layout.segments.resize(cutter.count());
    for (const RouteWaypoint& waypoint : route.waypoints) {
        layout.segmentOfWaypoint.push_back(cutter.segmentAt(waypoint.remaining - 1));
    }
    for (const Stretch& stretch : stretches) {
        for (const double side : {-1.0, 1.0}) {
            addLine(layout.segments[stretch.segment],
                    {stretch.from + stretch.fromSide * side, stretch.to + stretch.toSide * side, Shade::Medium});
        }
    }
    const Footprint footprint(stretches);
    footprint.addWalls(layout);
    addDevices(level, footprint, layout);
    addArch(route.waypoints.front(), layout.segments.front());
    if (!route.closed) {
        addArch(route.waypoints[route.finish], layout.segments.back());
    }
    return layout;
}

} // namespace chicane::vb
