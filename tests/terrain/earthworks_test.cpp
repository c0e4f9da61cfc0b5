#include "core/baking/bake.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/baking/terrain/ground_mesh.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/roads/roadside_edits.h"
#include "core/edits/roads/track_styles.h"
#include "core/edits/terrain/grading.h"
#include "core/edits/terrain/landscapes.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "core/model/names.h"
#include "core/model/themes.h"
#include "tests/support/lands.h"
#include "tests/support/proving_ground.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// The furthest that the ground rises through the lanes of any arc road that is in the open.
double worstPokeOf(const Baked& track) {
    double worst = -infinity;
    for (const auto& arc : track.arcs) {
        for (const ArcStation& station : arc->stations) {
            for (int step = -6; step <= 6; ++step) {
                const Vec3 point = station.position + station.across() * (station.width * step / 12);
                // From the height of a car's roof, so that what is over a tunnel does not count.
                const Vec3 roof = point + up * 8.0;
                track.level.ground.forEachTriangleNear(
                    {point - up * 8.0, roof}, [&](const Triangle& triangle, Surface) {
                        worst = std::max(worst, 8 - triangle.rayDistance(roof, -up, 16));
                    });
            }
        }
    }
    return worst;
}

std::string surfaceNamesAt(const Level& level, const Vec3& place) {
    std::string names;
    for (const RayHit& hit : surfacesAt(level, place)) {
        names += fmt::format("{}{} {:.0f}", names.empty() ? "" : ", ", nameOf(hit.surface), hit.distance + 0.0);
    }
    return names;
}

} // namespace

class EarthworksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachDepthGetsItsEarthwork_data() {
        QTest::addColumn<double>("height");
        QTest::addColumn<double>("ground");
        QTest::addColumn<QString>("surfaces");
        QTest::newRow("cutting") << 30.0 << -0.3 << "road 0";
        QTest::newRow("embankment") << -12.0 << -0.3 << "road 0";
        QTest::newRow("bridge") << -90.0 << -90.0 << "grass -90, road 0";
        QTest::newRow("tunnel") << 150.0 << 150.0 << "road 0, grass 150";
    }

    void eachDepthGetsItsEarthwork() {
        QFETCH(double, height);
        QFETCH(double, ground);
        QFETCH(QString, surfaces);
        const Track track = onLand(trackOfRoads({ovalRoad()}), ridgeAt(1088, 200, height));
        const Baked land = baked(track);
        COMPARE_NEAR(land.level.ground.heightAt({1088, 0, 400}), ground, 0.05);
        COMPARE_NEAR(land.level.ground.heightAt({1088, 0, 600}), height, 0.05);
        QCOMPARE(surfaceNamesAt(land.level, {1088, 0, 400}), surfaces.toStdString());
        QVERIFY(worstPokeOf(land) < 0);
        QCOMPARE(allRules(track), "");
        cleanRaceHash(land.level);
    }

    void bridgesHavePiersAndBarriersAndTunnelsRoofs() {
        const Level valley = baked(onLand(trackOfRoads({ovalRoad()}), ridgeAt(1088, 200, -90))).level;
        QVERIFY(castRay(valley, {1088, 2, 400}, {0, 0, 1}, 40).found());
        QVERIFY(!castRay(valley, {700, 2, 400}, {0, 0, 1}, 40).found());
        QVERIFY(castRay(valley, {1040, -50, 430}, {1, 0, 0}, 90).found());
        const Level hill = baked(onLand(trackOfRoads({ovalRoad()}), ridgeAt(1088, 200, 150))).level;
        COMPARE_NEAR(castRay(hill, {1088, 1, 401}, up, 100).distance, 27, 2);
        QVERIFY(!isBuried(hill, {1088, 3, 400}) && isBuried(hill, {1088, 3, 600}));
        // No ray from outside gets into the hill past a portal.
        for (int z = 320; z < 480; z += 3) {
            for (int y = 2; y < 60; y += 3) {
                QVERIFY2(castRay(hill, {800, y, z}, {1, 0, 0}, 280).found() || (std::abs(z - 400) < 35 && y < 29),
                         fmt::format("{} {}", y, z).c_str());
            }
        }
    }

    void aStretchCanOverruleItsDepth() {
        const auto groundUnder = [](double height, Earthwork work) {
            ArcRoad road = ovalRoad();
            road.points[0].earthwork = work;
            const Level level = baked(onLand(trackOfRoads({reversed(road)}), ridgeAt(1088, 200, height))).level;
            cleanRaceHash(level);
            return level.ground.heightAt({1088, 0, 400});
        };
        COMPARE_NEAR(groundUnder(90, Earthwork::Ground), -0.3, 0.05);
        COMPARE_NEAR(groundUnder(-60, Earthwork::Ground), -0.3, 0.05);
        COMPARE_NEAR(groundUnder(-12, Earthwork::Bridge), -12, 0.05);
        QVERIFY(groundUnder(10, Earthwork::Tunnel) > 30);
    }

    void tilesGetThemToo() {
        for (const auto& [height, surfaces] : {std::pair(30.0, "road 0"),
                                               {-12.0, "road 0"},
                                               {-90.0, "grass -90, road 0"},
                                               {150.0, "road 0, grass 150"}}) {
            const Level level = baked(onLand(loopTrack(), ridgeAt(510, 140, height))).level;
            QCOMPARE(surfaceNamesAt(level, {510, 0, 442}), surfaces);
            cleanRaceHash(level);
        }
        for (const LandStyle style : {LandStyle::Hills, LandStyle::Mountains, LandStyle::Canyon}) {
            const Track track = must(replaceTerrain(overpassTrack(), landscapeOf(overpassTrack().size(), style, 3)));
            QCOMPARE(allRules(track), "");
            cleanRaceHash(baked(track).level);
        }
    }

    void theGroundNeverPokesThrough() {
        for (int seed = 0; seed < 12; ++seed) {
            Random random(seed);
            ArcRoad road = scaledBy(ovalRoad(std::array{"", "circuit", "half-pipe"}[seed % 3]), random.between(0.5, 1));
            Track track{.tiles = TileMap({28, 20})};
            track.terrain = landscapeOf(track.size(), static_cast<LandStyle>(seed % 4), seed);
            road = Grader(track).laid(road);
            for (RoadPoint& point : road.points) {
                point.bankDegrees = std::round(random.between(-10, 25));
                point.position.y += std::round(random.between(-6, 6));
            }
            const double worst = worstPokeOf(baked(trackOfRoads({road}, track)));
            QVERIFY2(worst < -0.05, fmt::format("seed {}: {}", seed, worst).c_str());
        }
    }

    void anLodKeepsUnderTheRoad() {
        const Level level = baked(onLand(trackOfRoads({ovalRoad()}), ridgeAt(1088, 200, 40))).level;
        for (int depth = 0; depth < 5; ++depth) {
            const Vec3 above{1080, 100, 410};
            const GroundNode node{patchOf(quadUnder(above)) >> depth, depth};
            const Mesh mesh = meshOf(level.ground, *level.theme, node);
            double drop = infinity;
            for (const Triangle& triangle : trianglesOf(mesh)) {
                drop = std::min(drop, triangle.rayDistance(above - node.area().min, -up, 200));
            }
            QVERIFY(drop > 100 && drop < 110);
        }
    }

    void anEditBakesAsAFreshTrackDoesAndLeavesNoScar() {
        Track track = trackOfRoads({ovalRoad()}, loopTrack());
        track.terrain = landscapeOf(track.size(), LandStyle::Hills, 5);
        const Baked first = baked(track);
        Baked now = first;
        const auto edit = [&](const Track& edited) {
            now = bake(edited, city(), &now);
            return writeLevel(now.level) == writeLevel(baked(edited).level);
        };
        QVERIFY(edit(must(putObject(track, moved(ovalRoad(), Motion::shift({300, 20, 900}))))));
        QVERIFY(now.level.ground != first.level.ground);
        QVERIFY(edit(stroked(now.track, {.strength = 1}, {900, 0, 1300}, {1400, 0, 1350})));
        QVERIFY(edit(stroked(now.track, {.mode = Sculpting::Lake, .radius = 90}, {1200, 0, 1500}, {1200, 0, 1500})));
        QVERIFY(edit(stroked(now.track, {.mode = Sculpting::Lower, .strength = 1}, {1250, 0, 1500}, {500, 0, 300})));
        QVERIFY(edit(must(setRoadside(now.track, {"oval", 2, 0}, Roadside::Grandstand, true))));
        QVERIFY(edit(withTile(now.track, {20, 30, 1}, "straight")));
        QVERIFY(edit(must(setTheme(now.track, *city(), "desert"))));
        QVERIFY(edit(track));
        QVERIFY(now.level.ground == first.level.ground);
    }

    void aRoadIsLaidAtADrivableGradient() {
        for (const LandStyle style : {LandStyle::Hills, LandStyle::Mountains, LandStyle::Island}) {
            Track track = trackOfRoads({ovalRoad(), pitLaneRoad()}, {.tiles = TileMap({28, 20})});
            track = must(layRoadsOnGround(must(replaceTerrain(track, landscapeOf(track.size(), style, 2))), {}));
            int nearGround = 0;
            const std::vector<ArcStation> stations = stationsOf(*track.arcRoads.find("oval"));
            for (const ArcStation& station : stations) {
                QVERIFY(std::abs(station.tangent.y) < 1.3 * steepestGradient);
                nearGround += std::abs(station.position.y - track.terrain->heightAt(station.position)) < 12 ? 1 : 0;
            }
            QVERIFY(style != LandStyle::Hills || nearGround > 0.8 * static_cast<double>(stations.size()));
            QCOMPARE(errorRules(track), "");
            QCOMPARE(baked(track).level.route->forkCount(), 1);
            cleanRaceHash(baked(track).level);
        }
    }

    void aFloodedRoadIsFoundAndRaised() {
        Track track = onLand(trackOfRoads({ovalRoad()}), [](const Vec3&) { return 0; });
        track.terrain->seaLevel = 4;
        VERIFY_CONTAINS(allRules(track), "flooded-road");
        QCOMPARE(allRules(afterQuickFix(track, "flooded-road")), "");
    }

    void rowsFollowTheRoadAndKeepOffOthers() {
        ArcRoad oval = ovalRoad();
        for (int row = 0; row < static_cast<int>(Roadside::Pits); ++row) {
            setRoadside(oval.points[0], 0, static_cast<Roadside>(row), true);
        }
        const auto itemsOf = [](const Track& track) {
            std::vector<Vec3> places;
            for (const MeshInstance& instance : baked(track).level.all(&Contents::meshes)) {
                places.resize(places.size() + (instance.source == Category::Prop ? 1 : 0), instance.placement.position);
            }
            return places;
        };
        const Track track = trackOfRoads({oval});
        QVERIFY(itemsOf(track).size() > 120);
        QVERIFY(std::ranges::all_of(itemsOf(track), [](const Vec3& place) { return place.z < 366 && place.z > 320; }));
        QVERIFY(std::ranges::all_of(itemsOf(trackOfRoads({moved(oval, Motion::shift({0, 0, 900}))})),
                                    [](const Vec3& place) { return place.z > 1220; }));
        const Track withPits = trackOfRoads({pitLaneRoad()}, track);
        QVERIFY(itemsOf(withPits).size() < itemsOf(track).size() - 20);
        QCOMPARE(allRules(withPits), "");
        cleanRaceHash(baked(withPits).level);
    }

    void rallyStagesAreFinished() {
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const Track track =
                must(generateTrack(*city(), TrackStyle::Rally, {.seed = seed, .mode = RaceMode::Sprint, .length = 40}));
            const Baked stage = baked(track);
            const auto [low, high] = std::ranges::minmax(stage.level.route->waypoints, {},
                                                         [](const RouteWaypoint& gate) { return gate.position.y; });
            QVERIFY(high.position.y - low.position.y > 30);
            QVERIFY(worstPokeOf(stage) < 0);
            QCOMPARE(allRules(track), "");
            cleanRaceHash(stage.level);
        }
    }

    void aThemeChangesOnlyTheLook() {
        const Track track =
            must(generateTrack(*city(), TrackStyle::Rally, {.seed = 9, .mode = RaceMode::Sprint, .length = 30}));
        const Level meadow = baked(track).level;
        QCOMPARE(themesOf(*city()).size(), 5);
        for (const auto& [name, theme] : themesOf(*city())) {
            const Track themed = must(setTheme(track, *city(), name));
            const Level level = baked(themed).level;
            QCOMPARE(raceChecksum(level), raceChecksum(meadow));
            QCOMPARE(level.theme->ground == meadow.theme->ground, name == "meadow");
            QCOMPARE(allRules(themed), "");
        }
        Track misspelt = track;
        misspelt.theme = "dessert";
        QCOMPARE(allRules(misspelt), "missing-theme");
    }
};

CHICANE_TEST(terrain_earthworks_test, EarthworksTest, QCoreApplication)

#include "earthworks_test.moc"
