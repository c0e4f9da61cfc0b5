#include "tests/support/hand_built.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/marker_edits.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/decorate.h"
#include "core/edits/tiles/tile_edits.h"

namespace chicane::test {

namespace {

/// Every draw has a statement or a list item to itself, since compilers differ in the order of a call's arguments.
class Builder {
public:
    explicit Builder(std::uint64_t seed) : m_random(scramble(seed)) {}

    Track build() {
        m_random.chance(0.25) ? layArcRing() : layStrokes();
        constexpr std::array steps{&Builder::addSideRoad, &Builder::addSideRoad, &Builder::addJump,
                                   &Builder::addRamp,     &Builder::addWall,     &Builder::addWall,
                                   &Builder::addProps,    &Builder::addProps,    &Builder::moveWaypoint,
                                   &Builder::tuneCar,     &Builder::addScenery,  &Builder::eraseCell};
        for (int left = 1 + m_random.below(5); left > 0; --left) {
            m_baked = bake(m_track, city(), m_baked.assets ? &m_baked : nullptr);
            if (!m_baked.level.route->empty()) {
                (this->*steps[m_random.below(steps.size())])();
            }
        }
        return m_track;
    }

private:
    static constexpr int mapCells = 24;

    /// The editor refuses some edits, and the person carries on.
    void keep(const Result<Track>& edit) { m_track = edit.value_or(m_track); }

    int within(int least, int most) { return least + m_random.below(most - least + 1); }

    /// On the route, facing along it.
    Placement spot() {
        const Route& route = *m_baked.level.route;
        const RouteEdge& edge = route.edges[m_random.below(route.edges.size())];
        return {route.waypoints[edge.from].position + edge.direction * m_random.between(0, edge.length),
                unitOr(flat(edge.direction), {0, 0, 1})};
    }

    void layStrokes() {
        const Cell low{within(3, 5), within(3, 5)};
        const Cell high{within(12, 19), within(9, 17)};
        const Cell notch{within(low.x + 3, high.x - 3), within(low.z + 2, high.z - 2)};
        Corners corners{low, {high.x, low.z}};
        if (m_random.chance(0.5)) {
            corners.insert(corners.end(), {{high.x, notch.z}, notch, {notch.x, high.z}});
        } else {
            const int level = m_random.chance(0.3) ? 1 : 0;
            corners.insert(corners.end(), {{high.x, high.z, level}});
        }
        corners.push_back({low.x, high.z});
        const bool isClosed = m_random.chance(0.7);
        corners.insert(corners.end(), isClosed ? 1 : 0, low);
        m_track = roadTrack({corners}, mapCells);
        m_track.race.laps = isClosed ? 2 : 1;
        if (!isClosed && m_random.chance(0.3)) {
            m_track = withTile(m_track, corners.back(), "market", 3);
            m_track.race = {.mode = RaceMode::Fetch, .laps = 1, .rounds = 1};
        }
    }

    void layArcRing() {
        m_track = {.race = {.laps = 2}, .tiles = TileMap({mapCells, mapCells})};
        ArcRoad road{.id = freshId(m_track, m_random), .closed = true};
        const int count = within(4, 7);
        const bool isHilly = m_random.chance(0.5);
        for (int index = 0; index < count; ++index) {
            const Vec3 outwards = headingVector(360.0 * index / count);
            const double radius = m_random.between(330, 560);
            RoadPoint& point = road.points.emplace_back();
            point.position =
                m_track.size().bounds().centre() + outwards * radius + up * (isHilly ? m_random.between(0, 30) : 0);
            point.velocity = glm::cross(up, outwards);
            point.width = m_random.between(36, 60);
            point.bankDegrees = isHilly ? m_random.between(0, 10) : 0;
        }
        keep(putObject(m_track, road));
        const ArcStation first = stationsOf(road).front();
        keep(relocateMarker(m_track, *city(), {{first.position, unitOr(flat(first.tangent), up)}, MarkerKind::Grid},
                            m_random));
    }

    void addSideRoad() {
        const Cell from = cellOfRoadAt(spot().position);
        const Cell to = cellOfRoadAt(spot().position);
        const Cell via = m_track.size().nearest({from.x + within(-3, 3), from.z + within(-3, 3), from.level});
        std::vector<Cell> stroke = elbowOfCells(from, via);
        const std::vector<Cell> rest = elbowOfCells(via, {to.x, to.z, from.level});
        stroke.insert(stroke.end(), rest.begin() + 1, rest.end());
        if (m_track.arcRoads.empty() || m_random.chance(0.2)) {
            keep(paintRoad(m_track, *city(), stroke));
        }
    }

    void putRamp(const Vec3& position, double degrees) {
        keep(putObject(m_track, Ramp{freshId(m_track, m_random), position, degrees, m_random.between(18, 32),
                                     m_random.between(14, 46), m_random.between(3, 7)}));
    }

    void addJump() {
        const Placement place = spot();
        const Cell cell = cellOfRoadAt(place.position);
        const Side way = nearestSide(place.forward);
        if (m_track.tiles.at(cell) && m_track.size().contains(cell.neighbour(way))) {
            putRamp(cell.centre() + sideVector(way) * m_random.between(-10, 8), headingDegrees(sideVector(way)));
            m_track = withTile(m_track, cell.neighbour(way), "water");
        }
    }

    void addRamp() {
        const Placement place = spot();
        const Vec3 position = place.toWorld({m_random.between(-12, 12), 0, 0});
        putRamp(position, headingDegrees(place.forward) + (m_random.chance(0.3) ? m_random.between(0, 360) : 0));
    }

    void addWall() {
        const Placement place = spot();
        const double side = m_random.chance(0.5) ? 1 : -1;
        const Vec3 from = place.toWorld({side * m_random.between(15, 45), 0, m_random.between(-10, 10)});
        const Vec3 to = place.toWorld(
            {side * (m_random.chance(0.15) ? -45 : m_random.between(-10, 10)), 0, m_random.between(-10, 10)});
        keep(putObject(m_track, wallBetween(freshId(m_track, m_random), from, to)));
    }

    void addProps() {
        constexpr std::array models{"cone", "crate", "tyres"};
        const Placement place = spot();
        for (int left = within(1, 6); left > 0; --left) {
            Prop prop{freshId(m_track, m_random),
                      {"city", models[m_random.below(models.size())]},
                      place.toWorld({m_random.between(-22, 22), 0, m_random.between(-40, 40)}),
                      m_random.between(0, 360),
                      m_random.between(1, 2.5)};
            prop.body = m_random.chance(0.2) ? PropBody::Loose : PropBody::Solid;
            keep(putObject(m_track, prop));
        }
    }

    void moveWaypoint() {
        keep(makeRouteEditable(m_track, *m_baked.level.route, m_random));
        Waypoint waypoint = *std::next(m_track.waypoints.begin(), m_random.below(m_track.waypoints.size()));
        const double reach = m_random.chance(0.5) ? 20 : 110;
        waypoint.position += Vec3{m_random.between(-reach, reach), 0, m_random.between(-reach, reach)};
        keep(m_random.chance(0.2) ? removeWaypoints(m_track, {waypoint.id}) : putObject(m_track, waypoint));
    }

    void tuneCar() {
        m_track.car.preset = static_cast<CarPreset>(m_random.below(3));
        m_track.car.spec = specOf(m_track.car.preset);
        m_track.car.spec.acceleration = m_random.chance(0.5) ? m_random.between(5, 15) : m_track.car.spec.acceleration;
        m_track.car.spec.topSpeed = m_random.chance(0.3) ? m_random.between(20, 160) : m_track.car.spec.topSpeed;
    }

    void addScenery() { keep(decorate(m_track, *city(), m_random)); }
    void eraseCell() { keep(eraseTiles(m_track, *city(), std::array{cellOfRoadAt(spot().position)})); }

    Random m_random;
    Track m_track;
    Baked m_baked;
};

} // namespace

Track handBuiltTrack(std::uint64_t seed) {
    return Builder(seed).build();
}

Wall wallBetween(const std::string& id, const Vec3& from, const Vec3& to) {
    const Vec3 direction = glm::normalize(to - from);
    return {.id = id, .points = {{{from, direction}}, {{to, direction}}}};
}

} // namespace chicane::test
