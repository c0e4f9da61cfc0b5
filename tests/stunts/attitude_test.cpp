#include "core/edits/objects/chain_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/terrain/grading.h"
#include "core/edits/terrain/landscapes.h"
#include "core/level/level_queries.h"
#include "tests/support/proving_ground.h"
#include "tests/support/stunts.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// The most that the road turns or rolls for each unit of its length, in degrees. A flip or a pinch is a great deal.
double roughnessOf(const ArcRoad& road) {
    const std::vector<ArcStation> stations = stationsOf(road);
    double most = 0;
    for (std::size_t index = 1; index < stations.size(); ++index) {
        const ArcStation& from = stations[index - 1];
        const ArcStation& to = stations[index];
        most = std::max(most,
                        std::max(glm::distance(from.normal(), to.normal()), glm::distance(from.across(), to.across())) /
                            (to.distance - from.distance));
    }
    return most * 180 / pi;
}

/// The furthest that one road's middle or face is from the other's. A face that is turned by a tenth counts as 1 u.
double misfitOf(const ArcRoad& road, const ArcRoad& other) {
    const std::vector<ArcStation> stations = stationsOf(other);
    double most = 0;
    for (const ArcStation& station : stationsOf(road)) {
        const ArcStation nearest = std::ranges::min(
            stations, {}, [&](const ArcStation& each) { return glm::distance(each.position, station.position); });
        const Vec3 offset = flatIn(nearest.position - station.position, station.tangent);
        most = std::max({most, station.isPlain() ? 0 : glm::length(offset),
                         10 * glm::distance(nearest.normal(), station.normal())});
    }
    return most;
}

std::string stuntKindsOf(const Track& track) {
    std::string kinds;
    for (const Baked bake = baked(track); const Stunt& stunt : bake.arcs.front()->stunts) {
        kinds += (kinds.empty() ? "" : " ") + std::string(nameOf(stunt.kind));
    }
    return kinds;
}

} // namespace

class AttitudeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLoopNeedsNoUpAndNoBank() {
        const Track track = plainLoopTrack(55);
        COMPARE_NEAR(frameAt(roadOf(track), 3).upward, -up, 1e-9);
        COMPARE_NEAR(frameAt(roadOf(track), 2).upward, Vec3(-1, 0, 0), 0.15);
        QVERIFY(attitudesOf(roadOf(track))[5].isPlain());
        QVERIFY(roughnessOf(roadOf(track)) < 1.5);
        QCOMPARE(stuntKindsOf(track), "loop");
        QCOMPARE(allRules(track), "");
        cleanRaceHash(baked(track).level);
    }

    void aBankIsNotWrapped() {
        std::vector points{roadPointAt(1400, 1200, 90, 50), roadPointAt(2200, 1200, 90, 50)};
        points[1].bankDegrees = 720;
        int crossings = 0;
        const std::vector<ArcStation> stations =
            stationsBetween(points[0], points[1], attitudesOf({.points = points})[0]);
        for (std::size_t index = 1; index < stations.size(); ++index) {
            crossings += (stations[index - 1].normal().y > 0) != (stations[index].normal().y > 0) ? 1 : 0;
        }
        QCOMPARE(crossings, 4);
        // Positive raises the left edge, which is to the north.
        QVERIFY(stations[stations.size() / 6].normal().z > 0.3);
        // The piece that closes a lap does not undo its twist.
        QCOMPARE(stuntKindsOf(twistTrack("magnetic")), "corkscrew");
        QVERIFY(attitudesOf(roadOf(twistTrack("magnetic"))).back().isPlain());
    }

    void aPointMayGiveItsUp() {
        std::vector points{roadPointAt(1400, 1200, 90, 50), roadPointAt(1800, 1200, 90, 50),
                           roadPointAt(2200, 1200, 90, 50)};
        points[1].face = {0.2, 0, -3};
        const Track track = ovalThrough(points, "magnetic");
        const RayHit wall = castRay(baked(track).level, {1800, 50, 1190}, {0, 0, 1}, 20);
        COMPARE_NEAR(wall.distance, 10, 0.1);
        COMPARE_NEAR(wall.normal, Vec3(0, 0, -1), 0.03);
        QVERIFY(wall.surface == Surface::Magnetic);
        // Only its driving face is.
        QVERIFY(castRay(baked(track).level, {1800, 50, 1210}, {0, 0, -1}, 20).surface == Surface::Road);
        cleanRaceHash(baked(track).level);
    }

    void everyPieceIsSmoothCleanAndDriven() {
        const std::array kinds{"loop",         "corkscrew", "",     "wall-ride", "banked-turn",
                               "quarter-pipe", "jump",      "pipe", "pipe"};
        for (std::size_t index = 0; index < kinds.size(); ++index) {
            StuntSpec spec = StuntSpec::usual(static_cast<StuntPiece>(index), {});
            spec.goesLeft = index % 2 == 0;
            const Track track = withPiece(longOval(), spec);
            QCOMPARE(stuntKindsOf(track), kinds[index]);
            QVERIFY2(roughnessOf(roadOf(track)) < 1.5, kinds[index]);
            QCOMPARE(allRules(track), "");
            const Level level = baked(track).level;
            for (const Skill skill : {Skill::Ace, Skill::Novice}) {
                const RaceState state =
                    raceOn(level, {.entrants = {{{true, skill}, {true, skill}, {true, skill}, {true, skill}}}});
                QVERIFY2(state.finished() && totalRespawns(state) == 0, namesOf(StuntPiece{})[index].data());
            }
        }
    }

    void everyPieceGoesOnEitherEnd() {
        const ArcRoad road{.id = "road", .points = {roadPointAt(2000, 2000, 30), roadPointAt(2200, 2200, 60)}};
        for (const std::string_view name : namesOf(StuntPiece{})) {
            for (const double place : {0.0, 1.0}) {
                const ArcRoad longer =
                    must(placeStunt({road, place}, StuntSpec::usual(*fromName<StuntPiece>(name), {}))).road;
                QVERIFY2(longer.spec().sound() && roughnessOf(longer) < 1.5, name.data());
                QCOMPARE((place == 0 ? longer.points.back() : longer.points.front()).position,
                         road.points[place == 0 ? 1 : 0].position);
            }
        }
    }

    void aPieceFollowsABendAndCrossesTheFirstPoint() {
        for (const double place : {1.2, 3.8}) {
            Track track = longOval();
            track.markers.put({"start", {2000, 0, 2000}, 270});
            track = withPiece(track, StuntPiece::Loop, place);
            QCOMPARE(stuntKindsOf(track), "loop");
            QCOMPARE(allRules(track), "");
            cleanRaceHash(baked(track).level);
        }
        const StuntSpec loop = StuntSpec::usual(StuntPiece::Loop, {});
        VERIFY_CONTAINS(errorOf(placeStunt({roadOf(withPiece(longOval(), loop)), 0.9}, loop)),
                        "another stunt is in the way");
        VERIFY_CONTAINS(errorOf(putStunt(longOval(), must(placeStunt({roadOf(longOval()), 3.9}, loop)).road)),
                        "cover the start");
        VERIFY_CONTAINS(errorOf(placeStunt({{.points = {roadPointAt(0, 0, 0), roadPointAt(0, 300, 0)}}, 0.5}, loop)),
                        "of road ahead");
    }

    void placedWaypointsAndFetchFollowAStunt() {
        Track track = withPiece(withPiece(longOval(), StuntPiece::Corkscrew, 2.2), StuntPiece::Loop);
        Random random(1);
        const Track placed = must(makeRouteEditable(track, *baked(track).level.route, random));
        QCOMPARE(allRules(placed), "");
        cleanRaceHash(baked(placed).level);
        track.race.mode = RaceMode::Fetch;
        track.markers.put({"prize", {2800, 0, 1200}, 90, MarkerKind::Prize});
        const RaceState state = raceOn(baked(track).level, {.racers = 1});
        QVERIFY(state.prize.isDelivered && totalRespawns(state) == 0);
    }

    void editsOfTheChainKeepItsShape() {
        for (const Track& track : {plainLoopTrack(55), twistTrack(""), withPiece(longOval(), StuntPiece::Corkscrew)}) {
            const ArcRoad& road = roadOf(track);
            QVERIFY(misfitOf(reversed(road), road) < 1);
            QVERIFY(misfitOf(withPointInserted(road, 3.4), road) < 2);
            QVERIFY(misfitOf(withBendsBanked(road), road) < 4);
            Random random(1);
            const Track opened = must(splitChain(track, road, 3, random)).track;
            QVERIFY(misfitOf(roadOf(opened), road) < 2);
            QVERIFY(misfitOf(reversed(roadOf(opened)), road) < 2);
            const Motion mirror{.to = {4600, 0, 0}, .mirrors = true};
            COMPARE_NEAR(frameAt(moved(road, mirror), 4).upward, mirror.ofVector(frameAt(road, 4).upward), 1e-6);
        }
    }

    void terrainKeepsOutOfAStuntAndLayingLeavesIt() {
        Track track = withPiece(longOval(), StuntPiece::Corkscrew);
        track.terrain = landscapeOf(track.size(), LandStyle::Hills, 2);
        QCOMPARE(allRules(track), "");
        cleanRaceHash(baked(track).level);
        QCOMPARE(stuntKindsOf(must(layRoadsOnGround(track, {}))), "corkscrew");
    }
};

CHICANE_TEST(stunts_attitude_test, AttitudeTest, QCoreApplication)
#include "attitude_test.moc"
