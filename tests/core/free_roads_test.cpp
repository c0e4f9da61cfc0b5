#include "core/edits/merge.h"
#include "core/edits/objects/road_footing.h"
#include "core/edits/objects/stamp.h"
#include "core/edits/roads/trace.h"
#include "core/edits/roads/track_styles.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "core/simulation/progress.h"
#include "formats/track/track_file.h"
#include "tests/support/free_roads.h"
#include "tests/support/proving_ground.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

RayHit floorAt(const Level& level, double x, double z) {
    return castRay(level, {x, 14, z}, -up, 15);
}

/// From a car's bumper, across the road.
double distanceToWall(const Level& level, const Vec3& place, const Vec3& direction) {
    return castRay(level, place + up * 2.0, direction, 200).distance;
}

} // namespace

class FreeRoadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachBuiltInStyleIsRaced() {
        for (const char* style : {"circuit", "street", "dirt", "ice", "half-pipe", "tunnel"}) {
            const Baked track = baked(trackOfRoads({ovalRoad(style)}));
            QCOMPARE(allRules(track.track), "");
            const RaceState state = raceOn(track.level, {.laps = 1});
            QVERIFY2(state.finished() && totalRespawns(state) == 0, style);
        }
    }

    void bandsHaveTheirSurfacesAndFollowTheBends() {
        const Level level = baked(trackOfRoads({ovalRoad("circuit")})).level;
        QVERIFY(floorAt(level, 700, 400 - 26).surface == Surface::Road &&
                floorAt(level, 700, 400 - 35).surface == Surface::Grass);
        COMPARE_NEAR(distanceToWall(level, {700, 0, 400}, {0, 0, -1}), 23 + 19.8, 0.01);
        // Gravel lies outside the bend, and not inside it.
        QVERIFY(floorAt(level, 1500 + 55, 600).surface == Surface::Dirt);
        COMPARE_NEAR(distanceToWall(level, {1500, 0, 600}, {1, 0, 0}), 23 + 19.8 + 32, 0.5);
        COMPARE_NEAR(distanceToWall(level, {1500, 0, 600}, {-1, 0, 0}), 23 + 19.8, 0.5);
        QVERIFY(floorAt(baked(trackOfRoads({ovalRoad("ice")})).level, 700, 401).surface == Surface::Ice);
        const Level tunnel = baked(trackOfRoads({ovalRoad("tunnel")})).level;
        QVERIFY(castRay(tunnel, {700, 5, 401}, up, 40).found() && !isBuried(tunnel, {700, 5, 401}));
    }

    void runningWideThroughTheGravelMissesNoGate() {
        const Level level = readLevel(writeLevel(baked(trackOfRoads({ovalRoad("circuit")})).level)).level.value();
        Vec3 place{1300, rideHeight, 400};
        Progress progress = startingProgress(*level.route, place);
        for (int degrees = 1; degrees <= 180; ++degrees) {
            const Vec3 next =
                Vec3{1300, rideHeight, 600} + headingVector(180 - degrees) * (200 + 68 * portable::sinDegrees(degrees));
            trackProgress(*level.route, {std::exchange(place, next), next, true}, progress);
        }
        COMPARE_NEAR(level.route->distanceToEdge(progress.current().edge, place), rideHeight, 1);
    }

    void aBandIsSwitchedForAStretchAndASide() {
        ArcRoad road = ovalRoad("street");
        road.points[0].bands.sides[0]["barrier"] = false;
        for (const ArcRoad& either : {road, reversed(road)}) {
            const Level level = baked(must(readTrack(writeTrack(trackOfRoads({either}))))).level;
            QCOMPARE(distanceToWall(level, {700, 0, 400}, {0, 0, -1}), infinity);
            QVERIFY(distanceToWall(level, {700, 0, 400}, {0, 0, 1}) < 40 &&
                    distanceToWall(level, {700, 0, 800}, {0, 0, 1}) < 40);
        }
        QVERIFY(moved(road, motionOf(Reorientation::FlipAcross)).points[0].bands.sides[1].contains("barrier"));
    }

    void aTracksOwnStyleIsSavedStampedAndMerged() {
        Track base = trackOfRoads({ovalRoad("sand")});
        QCOMPARE(allRules(base), "missing-road-style");
        QCOMPARE(allRules(afterQuickFix(base, "missing-road-style")), "");
        Track ours = base;
        ours.roadStyles["sand"] = {
            .name = "sand",
            .surface = Surface::Dirt,
            .bands = {{.name = "dune", .shape = BandShape::Curve, .height = 2, .stripe = Colour{1, 2, 3}}}};
        QVERIFY(must(readTrack(writeTrack(ours))) == ours);
        const Baked before = baked(base);
        QVERIFY(floorAt(bake(ours, city(), &before).level, 700, 401).surface == Surface::Dirt);
        Track theirs = base;
        theirs.reference = {"map.png"};
        const Merged merged = mergeTracks(base, ours, theirs);
        QVERIFY(merged.conflicts.empty() && merged.track.roadStyles == ours.roadStyles &&
                merged.track.reference == theirs.reference);
        Random random(1);
        QVERIFY(must(paste({}, {}, stampOf(ours, {}, selectionOfAll(ours)), {}, random)).track.roadStyles ==
                ours.roadStyles);
    }

    void aFirstReleasesOwnKeysOfTheseNamesAreKept() {
        const Track track = must(readTrack(
            R"({"format": "chicane-track", "version": 1, "roadStyles": 3, "referencePicture": "a.png", "arcRoads": [
            {"id": "a", "style": 7, "points": [{"position": [0, 0, 0], "direction": [1, 0, 0], "bands": ["x"]}]}]})"));
        for (const char* kept : {R"("roadStyles": 3)", R"("referencePicture": "a.png")", R"("style": 7)",
                                 R"("bands": ["x"])", R"("version": 1)"}) {
            VERIFY_CONTAINS(writeTrack(track), kept);
        }
    }

    void aHairpinThatIsTighterThanItsRoadDoesNotFold() {
        const ArcRoad road{.id = "a",
                           .points = {roadPointAt(300, 400, 90), roadPointAt(600, 400, 90), roadPointAt(605, 428, 290),
                                      roadPointAt(323, 531, 290)},
                           .style = "circuit"};
        const Level level = baked(trackOfRoads({road})).level;
        for (const MeshInstance& instance : level.all(&Contents::meshes)) {
            for (const Vertex& vertex : instance.mesh->vertices) {
                QVERIFY(vertex.normal.y > -0.01);
            }
        }
        for (const ArcStation& station : stationsOf(road)) {
            QVERIFY(solidInWayOf(level, {station.position, station.tangent}) == nullptr);
        }
    }

    void theFirstClosedRoadGetsAGridAndRaisedRoadGetsPiers() {
        ArcRoad second = moved(ovalRoad("circuit"), Motion::shift({0, 40, 900}));
        second.id = "second";
        const Baked track = baked(trackOfRoads({ovalRoad(), second}));
        QCOMPARE(track.track.markers.size(), 1U);
        QVERIFY(track.level.route->closed && track.level.grid->position.z == 400);
        QVERIFY(castRay(track.level, {480, 10, 1300 - 26}, {1, 0, 0}, 100).found());
    }

    void whatStandsOnARoadGoesWithIt() {
        Track track = trackOfRoads({ovalRoad()});
        track.ramps.put({"ramp", {700, 0, 410}, 90});
        track.objects.put({"coin", "pickup", {1500, 2, 600}});
        track.waypoints.put({.id = "w", .position = {900, 0, 800}});
        track.props.put({.id = "tree", .position = {900, 0, 600}});
        const Selection road = Selection::of({Category::ArcRoad, "oval"});
        const Motion motion{{900, 0, 600}, {1000, 20, 900}, 30};
        const Track lifted = must(moveSelection(track, road, motion)).track;
        COMPARE_NEAR(lifted.ramps.begin()->position, motion.ofPoint({700, 0, 410}), 0.01);
        COMPARE_NEAR(lifted.ramps.begin()->headingDegrees, 120, 0.02);
        COMPARE_NEAR(lifted.objects.begin()->position, motion.ofPoint({1500, 2, 600}), 0.01);
        COMPARE_NEAR(lifted.waypoints.begin()->position, motion.ofPoint({900, 0, 800}), 0.01);
        COMPARE_NEAR(lifted.markers.begin()->position, motion.ofPoint(track.markers.begin()->position), 0.01);
        QVERIFY(lifted.props == track.props);

        // What was moved with it is not moved twice, and edits that keep the curve move nothing.
        QVERIFY(must(moveSelection(track, selectionOfAll(track), motion)).track.ramps.begin()->position ==
                motion.ofPoint({700, 0, 410}));
        for (const ArcRoad& same : {reversed(ovalRoad()), withPointInserted(ovalRoad(), 0.4), ovalRoad("dirt")}) {
            const Track edited = must(putObject(track, same));
            QVERIFY(edited.ramps == track.ramps && edited.markers == track.markers && edited.objects == track.objects);
        }
    }

    void raisedPointsMakeASmoothHill() {
        ArcRoad road{.id = "a"};
        for (int index = 0; index < 6; ++index) {
            road.points.push_back(roadPointAt(200 + 200 * index, 400, 90));
        }
        Track track = trackOfRoads({road});
        for (const int index : {2, 3, 4, 5}) {
            road = *track.arcRoads.begin();
            road.points[index].position.y = 20 * std::min(index - 1, 3);
            track = must(putObject(track, road));
        }
        for (const ArcStation& station : stationsOf(*track.arcRoads.begin())) {
            QVERIFY(station.tangent.y > -1e-6 &&
                    (std::abs(station.position.x - 700) > 200 || station.tangent.y > 0.08));
        }
        // A slope that the designer set stays.
        road = *track.arcRoads.begin();
        setGradient(road.points[2], 0.2);
        road = *must(putObject(track, road)).arcRoads.begin();
        COMPARE_NEAR(gradientOf(road.points[2]), 0.2, 1e-6);
    }

    void bankLeavesStraightsLevel() {
        const ArcRoad banked = withBendsBanked(ovalRoad());
        for (const ArcStation& station : stationsOf(banked)) {
            const double fromMiddle = std::abs(station.position.x - 900);
            QVERIFY(fromMiddle > 400 || station.bankDegrees == 0);
            QVERIFY(fromMiddle < 540 || station.bankDegrees > 13.9);
        }
        QVERIFY(withBendsBanked(banked) == banked);
    }

    void aRadiusLengthAndGradientAreTyped() {
        const ArcRoad road = must(withMeasuresUpTo(ovalRoad(), 1, {-250, 300, 0.05}));
        const ArcPiece piece({flat(road.points[0].position), road.points[0].velocity},
                             {flat(road.points[1].position), road.points[1].velocity});
        COMPARE_NEAR(piece.leastRadius(), 250, 0.1);
        COMPARE_NEAR(piece.length(), 300, 0.01);
        QVERIFY(road.points[1].position.y == 15 && road.points[1].position.z < 400);
        COMPARE_NEAR(measuresUpTo(road, 1).radius, -250, 1e-3);
        VERIFY_CONTAINS(errorOf(withMeasuresUpTo(road, 1, {10, 300, 0})), "300°");
        COMPARE_NEAR(lengthOf(scaledBy(ovalRoad(), 1.5)), 1.5 * (1600 + 400 * pi), 0.1);
    }

    void aShakyStrokeBecomesAFewArcs() {
        Random random(3);
        std::vector<Vec3> stroke;
        for (const ArcStation& station : stationsOf(ovalRoad())) {
            stroke.push_back(flat(station.position) + Vec3{random.between(-5, 5), 0, random.between(-5, 5)});
        }
        const ArcRoad road = sketchedRoad({"a"}, stroke, roadWidth, 10).value();
        QVERIFY2(road.closed && road.points.size() <= 9, std::to_string(road.points.size()).c_str());
        const ArcRoad oval = ovalRoad();
        for (const ArcStation& station : stationsOf(road)) {
            QVERIFY(RoadFloor(oval).nearest(station.position, 16));
        }
    }

    void generatedCircuitsHaveAPitLaneAndAreRacedCleanly() {
        for (int seed = 1; seed <= 8; ++seed) {
            const GeneratorSettings settings{.seed = static_cast<std::uint64_t>(seed),
                                             .length = seed == 8 ? 500 : 35 + 15 * seed,
                                             .curviness = seed % 3 / 2.0};
            const Baked track = baked(must(generateTrack(*city(), TrackStyle::Circuit, settings)));
            QCOMPARE(allRules(track.track), "");
            QCOMPARE(track.level.route->forkCount(), 1);
            COMPARE_NEAR(track.level.route->length / cellSize / settings.length, 1, 0.03);
            QVERIFY(BeamPath(track.track.arcRoads.find("circuit")->spec()).leastRadius() < 80);
            const RaceState state = raceOn(track.level, {.laps = 1});
            QVERIFY(state.finished() && totalRespawns(state) == 0);
        }
        VERIFY_CONTAINS(errorOf(generateTrack(*city(), TrackStyle::Circuit, {.length = 12})), "from 50 to 500");
    }
};

CHICANE_TEST(core_free_roads_test, FreeRoadsTest, QCoreApplication)
#include "free_roads_test.moc"
