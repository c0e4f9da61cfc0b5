#include "core/edits/roads/rally_generator.h"

#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/road_footing.h"
#include "core/edits/roads/circuit_generator.h"
#include "core/edits/roads/roadside_edits.h"
#include "core/edits/terrain/grading.h"
#include "core/edits/terrain/landscapes.h"

namespace chicane {
namespace {

constexpr double stageWidth = 36;
/// Before the start, and after the finish.
constexpr double runUp = 90;
constexpr double runOut = 200;

/// A level road that winds eastwards.
class StageWalk {
public:
    StageWalk(Random& random, double length, double curviness) {
        // It never turns further from east than this, so that it seldom meets itself.
        constexpr double widestDegrees = 105;
        goStraight(2 * runUp);
        line({Roadside::Hoardings, Roadside::Fence});
        while (m_length < length - runOut) {
            const double radius = random.chance(0.15 + 0.3 * curviness) ? random.between(62, 100)
                                                                        : random.between(120, 420 - 200 * curviness);
            const double sense = random.chance(0.5 - (m_heading - 90) / 160) ? 1 : -1;
            const double wanted = m_heading + sense * random.between(30, 70 + 110 * curviness * 100 / radius);
            const double degrees = std::clamp(wanted, 90 - widestDegrees, 90 + widestDegrees) - m_heading;
            if (std::abs(degrees) > 15) {
                turn(degrees, radius);
                // Spectators and their fence are outside the slow bends.
                if (radius < 100 && std::abs(degrees) > 70) {
                    setRoadside(road.points[road.points.size() - 2], degrees > 0 ? 1 : 0, Roadside::Fence, true);
                    crowds.push_back(stationAt(road.points[road.points.size() - 2], road.points.back(), 0.5).position +
                                     rightOf(headingVector(m_heading - degrees / 2)) * (degrees > 0 ? 75.0 : -75.0));
                }
            }
            goStraight(random.between(45, 320 - 200 * curviness));
        }
        goStraight(runOut + runUp);
        line({Roadside::Hoardings, Roadside::Marshals});
    }

    ArcRoad road{.id = "stage", .points = {{{{Vec3{0}, {1, 0, 0}}}, stageWidth}}, .style = "dirt"};
    std::vector<Vec3> crowds;

private:
    void add(const Vec3& step, double length) {
        road.points.push_back(
            {{{glm::round((road.points.back().position + step) * 100.0) / 100.0, headingVector(m_heading)}},
             stageWidth});
        m_length += length;
    }

    void goStraight(double length) { add(headingVector(m_heading) * length, length); }

    void turn(double degrees, double radius) {
        const Vec3 chord =
            headingVector(m_heading + degrees / 2) * (2 * radius * portable::sinDegrees(std::abs(degrees) / 2));
        m_heading += degrees;
        add(chord, radius * std::abs(degrees) * pi / 180);
    }

    /// Both sides of the last piece.
    void line(std::initializer_list<Roadside> rows) {
        for (const Roadside row : rows) {
            for (const std::size_t side : {0, 1}) {
                setRoadside(road.points[road.points.size() - 2], side, row, true);
            }
        }
    }

    double m_heading = 90;
    double m_length = 0;
};

void addCrowd(Terrain& terrain, const Vec3& place) {
    constexpr double radius = 42;
    terrain.changeBetween(quadUnder(place - radius), quadUnder(place + radius),
                          [&](TerrainPatch& patch, int slot, const GridPoint& quad) {
                              if (flatDistance(middleOfQuad(quad), place) < radius) {
                                  patch.quads[slot].cover = Cover::Crowd;
                              }
                          });
}

Result<Track> stageOf(const StageWalk& walk, std::uint64_t seed) {
    Box bounds;
    std::ranges::for_each(stationsOf(walk.road),
                          [&](const ArcStation& station) { bounds.include(flat(station.position)); });
    Track track = trackAround(bounds, 9 * cellSize);
    track.name = fmt::format("Rally {}", seed);
    track.race.mode = RaceMode::Sprint;
    track.theme = themeFor(LandStyle::Hills);
    track.terrain = landscapeOf(track.size(), LandStyle::Hills, seed);
    const Motion centring = Motion::shift(glm::round(track.size().bounds().centre() - bounds.centre()));
    for (const Vec3& place : walk.crowds) {
        addCrowd(*track.terrain, centring.ofPoint(place));
    }
    const ArcRoad road = Grader(track).laid(moved(walk.road, centring));
    const auto mark = [&](const char* id, const RoadPoint& end, double ahead, MarkerKind kind) {
        const ArcStation station = RoadFloor(road).nearest(end.position + end.velocity * ahead, stageWidth)->station;
        track.markers.put({id, glm::round(station.position * 100.0) / 100.0,
                           std::round(10 * headingDegrees(station.tangent)) / 10, kind});
    };
    mark("start", road.points.front(), runUp, MarkerKind::Grid);
    mark("finish", road.points.back(), -runOut, MarkerKind::Finish);
    return putObject(std::move(track), road);
}

} // namespace

Result<Track> generateRally(const GeneratorSettings& settings) {
    constexpr int mostTries = 2000;
    // For the cutting of one part beside the embankment of another.
    constexpr double clearance = 125;
    Random random(settings.seed);
    for (int tries = 0; tries < mostTries; ++tries) {
        if (const StageWalk walk(random, settings.length * cellSize, settings.curviness);
            keepsClearOfItself(walk.road, clearance)) {
            return stageOf(walk, settings.seed);
        }
    }
    return fail("no stage of this length has room for so many bends: make it shorter or less curvy");
}

} // namespace chicane
