#include "formats/packs/virtualboy/stage/outlines.h"
#include "formats/packs/virtualboy/stage/walls.h"

#include <set>

namespace chicane::vb {
namespace {

class Outliner {
public:
    Outliner(const Level& level, const Course& course)
        : scenery(course.stationCount()), m_level(level), m_course(course) {}

    std::vector<Figures> scenery;

    void addWalls() {
        for (const Stretch& stretch : m_course.stretches()) {
            std::ranges::move(edgesOf(*m_level.route, m_course, stretch), std::back_inserter(scenery[stretch.station]));
            std::ranges::move(obstaclesOn(m_level, stretch), std::back_inserter(scenery[stretch.station]));
        }
    }

    /// Arrowheads, which show a beam's width and direction in fewer lines than a tube.
    void addBeams() {
        constexpr double spacing = 56;
        constexpr double step = 8;
        for (const auto& beam : m_level.beams) {
            const double radius = std::min(0.7 * beam->spec().radius, spacing / 2);
            Vec3 last{infinity};
            for (const double place : beam->places(step, 1)) {
                const CurveFrame frame = beam->frameAt(place);
                const Vec3 side = rightOf(frame.tangent) * radius;
                if (!(glm::distance(last, frame.position) < spacing)) {
                    last = frame.position;
                    add({Detail::Beams, Shade::Bright, {last - side, last + frame.tangent * radius, last + side}});
                }
            }
        }
    }

    /// An arch at each end, and lines across the road, which also give a sense of speed.
    void addGates() {
        constexpr double spacing = 60;
        const Route& route = *m_level.route;
        const auto addArch = [&](const Vec3& middle, const Vec3& side, int station) {
            const Vec3 height = up * 24.0;
            scenery[station].push_back(
                {Detail::Gates,
                 Shade::Bright,
                 {middle - side, middle - side + height, middle + side + height, middle + side, middle - side}});
        };
        const std::span<const Stretch> stations = m_course.stations();
        addArch(stations.front().from, stations.front().fromSide, 0);
        if (!route.closed) {
            addArch(stations.back().to, stations.back().toSide, stations.back().station);
        }
        Vec3 last = stations.front().from;
        for (const Stretch& stretch : m_course.stretches()) {
            const double distance = glm::distance(last, stretch.from);
            const bool isGate = stretch.from == route.waypoints[route.edges[stretch.edge].from].position;
            if (distance > (isGate ? spacing : 2 * spacing)) {
                last = stretch.from;
                scenery[stretch.station].push_back(
                    {Detail::Gates, Shade::Dark, {last - stretch.fromSide, last + stretch.fromSide}});
            }
        }
    }

    /// The skyline of the terrain on each side of the road, as far out as a stage has room for.
    void addRidges() {
        constexpr std::size_t stationsApart = 6;
        const std::span<const Stretch> stations = m_course.stations();
        for (const double side : {-1.0, 1.0}) {
            std::optional<Vec3> last;
            for (std::size_t index = 0; index < stations.size() && m_level.ground.isTerrain; index += stationsApart) {
                const std::optional<Vec3> ridge = ridgeBeside(stations[index], side);
                // Inside a bend it would run backwards, and outside a hairpin across the road.
                if (last && ridge && glm::dot(*ridge - *last, stations[index].heading()) > 0 &&
                    !isOverRoad((*last + *ridge) / 2.0)) {
                    scenery[stations[index].station].push_back({Detail::Ridges, Shade::Dark, {*last, *ridge}});
                }
                last = ridge;
            }
        }
    }

    void addContents() {
        std::set<int> chunks;
        for (const auto& [cell, nearby] : m_course.footprint()) {
            m_level.size.forEachChunkUnder(Box{cell.centre(), cell.centre()}.grown(8 * cellSize),
                                           [&](int chunk) { chunks.insert(chunk); });
        }
        for (const int index : chunks) {
            if (const Chunk* chunk = m_level.chunks[index].get()) {
                addWireframes(chunk->contents);
                std::ranges::for_each(chunk->contents.meshes, [this](const MeshInstance& mesh) { addFacades(mesh); });
            }
        }
    }

private:
    void add(Figure figure) {
        Box bounds;
        for (const Vec3& point : figure.points) {
            bounds.include(point);
        }
        if (const Stretch* stretch = m_course.nearest(bounds.centre())) {
            scenery[stretch->station].push_back(std::move(figure));
        }
    }

    /// What looks highest from the road. Nothing in a tunnel.
    std::optional<Vec3> ridgeBeside(const Stretch& stretch, double side) const {
        constexpr double nearest = 100;
        constexpr double furthest = 220;
        constexpr double mostRise = 180;
        const Ground& ground = m_level.ground;
        const Vec3 eye = stretch.from + up * 10.0;
        std::optional<Vec3> ridge;
        const auto slopeTo = [&](const Vec3& point) { return (point.y - eye.y) / flatDistance(point, eye); };
        for (double aside = nearest; aside < furthest && ground.clearanceOf(eye) > 0; aside += quadSize) {
            Vec3 point = ground.under(eye + rightOf(stretch.heading()) * (side * aside));
            point.y = std::clamp(point.y, eye.y - mostRise, eye.y + mostRise);
            ridge = !ridge || slopeTo(point) > slopeTo(*ridge) ? point : *ridge;
        }
        return ridge;
    }

    bool isOverRoad(const Vec3& point) const {
        const Stretch* stretch = m_course.nearest(point);
        return stretch != nullptr && flatDistanceToSegment(stretch->from, stretch->to, point) < stretch->halfWidth;
    }

    /// What stands on the road is a device, and what stands beside it a landmark.
    void addWireframes(const Contents& contents) {
        for (const Wireframe& wireframe : contents.wireframes) {
            std::vector<Vec3> points = wireframe.points;
            for (Vec3& point : points) {
                point = wireframe.placement.toWorld(point);
            }
            const auto addPart = [&](std::vector<Vec3> part) {
                const bool isDevice = isOverRoad((part[0] + part[1]) / 2.0);
                add({isDevice ? Detail::Devices : Detail::Landmarks, isDevice ? Shade::Bright : Shade::Dark,
                     std::move(part)});
            };
            if (std::ranges::count(contents.ramps, wireframe.placement, &RampOutline::placement) > 0) {
                add({Detail::Ramps, Shade::Bright, points});
            } else if (points.size() > 2 && points.front() == points.back()) {
                addPart(points);
            } else {
                for (std::size_t index = 1; index < points.size(); ++index) {
                    addPart({points[index - 1], points[index]});
                }
            }
        }
    }

    /// The face that a tall tile turns to the road.
    void addFacades(const MeshInstance& instance) {
        constexpr double leastHeight = 36;
        constexpr double halfWidth = cellSize / 2 - 10;
        const Vec3& middle = instance.placement.position;
        const Cell cell = Cell::under(middle);
        const Vec3 height = up * instance.mesh->bounds.max.y;
        if (instance.source != Category::Tile || height.y < leastHeight || isRoad(cell)) {
            return;
        }
        const auto front = std::ranges::find_if(allSides, [&](Side side) { return isRoad(cell.neighbour(side)); });
        if (front != allSides.end()) {
            const Vec3 foot = middle + sideVector(*front) * (cellSize / 2 - 2);
            const Vec3 side = sideVector(turned(*front, 1)) * halfWidth;
            add({Detail::Landmarks,
                 Shade::Dark,
                 {foot - side, foot - side + height, foot + side + height, foot + side}});
        }
    }

    bool isRoad(const Cell& cell) const {
        return m_course.footprint().contains(cell) &&
               std::ranges::any_of(allSides, [&](Side side) { return crosses(cell, side); });
    }

    bool crosses(const Cell& cell, Side side) const {
        constexpr int samples = 8;
        constexpr double inset = 4;
        for (int sample = 0; sample < samples; ++sample) {
            const Vec3 point = cell.centre() + sideVector(side) * (cellSize / 2 - inset) +
                               sideVector(turned(side, 1)) * (((sample + 0.5) / samples - 0.5) * cellSize);
            const auto covers = [&](int index) {
                const Stretch& stretch = m_course.stretches()[index];
                return flatDistanceToSegment(stretch.from, stretch.to, point) < stretch.halfWidth;
            };
            if (std::ranges::any_of(m_course.footprint().at(cell), covers)) {
                return true;
            }
        }
        return false;
    }

    const Level& m_level;
    const Course& m_course;
};

} // namespace

std::vector<Figures> sceneryOf(const Level& level, const Course& course) {
    Outliner outliner(level, course);
    outliner.addWalls();
    outliner.addBeams();
    outliner.addGates();
    outliner.addRidges();
    outliner.addContents();
    return std::move(outliner.scenery);
}

} // namespace chicane::vb
