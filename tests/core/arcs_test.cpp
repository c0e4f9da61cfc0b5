#include "core/edits/merge.h"
#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/route/route_repair.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "core/simulation/respawn.h"
#include "tests/support/fixtures.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr Vec3 centre{1100, 0, 1100};

template <Chain Object>
Object ringOf(double radius, double height = 0) {
    return asRing(Object{"ring"}, centre, centre + Vec3{radius, height, 0}, true);
}

Track ringRoad(double radius, double height, double bankDegrees) {
    ArcRoad road = ringOf<ArcRoad>(radius, height);
    for (RoadPoint& point : road.points) {
        point.bankDegrees = bankDegrees;
    }
    const Vec3 start = stationsOf(road).front().position;
    return must(putObject(must(putObject(Track{}, road)), PlacedMarker{"grid", start, 0}));
}

/// Three sides of a loop in tiles, whose ends a half circle of arc road joins.
ArcRoad hairpinRoad() {
    ArcRoad road{.id = "arc", .points = std::vector<RoadPoint>(3)};
    joinEnd(road, true, TileEdge{{9, 2}, Side::East}.outwards());
    road.points[1].position = {816, 0, 306};
    road.points[1].velocity = {0, 0, 1};
    joinEnd(road, false, TileEdge{{9, 6}, Side::East}.outwards());
    return road;
}

Track horseshoe() {
    Track track =
        must(paintRoad({}, *city(), std::vector<Cell>{{2, 2}, {3, 2}, {4, 2}, {5, 2}, {6, 2}, {7, 2}, {8, 2}, {9, 2}}));
    std::vector<Cell> rest{{2, 2}};
    for (const Cell& corner : {Cell{2, 6}, Cell{9, 6}}) {
        std::ranges::copy(cellsTowards(rest.back(), corner), std::back_inserter(rest));
    }
    return must(paintRoad(track, *city(), rest));
}

Track withHairpin(const ArcRoad& road = hairpinRoad()) {
    return must(putArcRoad(horseshoe(), *city(), road));
}

/// The largest share of its speed that a car loses in one step, as it is left to slide round the inside of a ring.
double worstLossRound(const Level& level, const Vec3& start, double speed) {
    ProvingGround ground(level);
    ground.car() = carOnGround(level, {start, {0, 0, 1}});
    ground.body().velocity = {0, 0, speed};
    double worst = 0;
    double before = speed;
    double travelled = 0;
    ground.drive({1}, 6, [&] {
        worst = std::max(worst, 1 - ground.speed() / std::exchange(before, ground.speed()));
        travelled += ground.speed() * stepSeconds;
    });
    const bool keptGoing = travelled > 6 * 30 && ground.respawns() == 0 && ground.body().upward().y > 0.8;
    return keptGoing && std::abs(flatDistance(ground.body().position, centre) - flatDistance(start, centre)) < 12
               ? worst
               : 1;
}

} // namespace

class ArcsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWallIsAnExactCircleOfItsHeightAndThickness() {
        Wall wall = ringOf<Wall>(200);
        wall.height = 14;
        wall.thickness = 6;
        const Level level = baked(must(putObject(Track{}, wall))).level;
        for (int degrees = 0; degrees < 360; degrees += 7) {
            const Vec3 way = headingVector(degrees);
            COMPARE_NEAR(castRay(level, centre + up * 5.0, way, 300).distance, 197, 0.05);
            COMPARE_NEAR(castRay(level, centre + way * 300.0 + up * 5.0, -way, 300).distance, 97, 0.05);
            COMPARE_NEAR(castRay(level, centre + way * 200.0 + up * 20.0, -up, 30).distance, 6, 1e-9);
        }
    }

    void carsSlideRoundAWallWithNoSnag() {
        for (const double radius : {80.0, 300.0}) {
            const Level level = baked(must(putObject(ringRoad(radius - 20, 0, 0), ringOf<Wall>(radius)))).level;
            for (const double speed : {40.0, 95.0, 200.0}) {
                const double loss = worstLossRound(level, centre + Vec3{radius - 5.6, 0, 0}, speed);
                QVERIFY2(loss < 0.02, fmt::format("radius {} at {}: {}", radius, speed, loss).c_str());
            }
        }
    }

    void carsSlideRoundARaisedRoadsBarrierWithNoSnag() {
        for (const double bank : {0.0, 15.0}) {
            const Track track = ringRoad(200, levelHeight, bank);
            const ArcStation first = stationsOf(*track.arcRoads.begin()).front();
            for (const double speed : {50.0, 150.0}) {
                const double loss = worstLossRound(baked(track).level, first.position - first.across() * 29.4, speed);
                QVERIFY2(loss < 0.02, fmt::format("bank {} at {}: {}", bank, speed, loss).c_str());
            }
        }
    }

    void aRoadHasWidthAndBankingPerPoint() {
        ArcRoad road{.id = "a", .points = std::vector<RoadPoint>(2)};
        road.points[0] = {{{centre, {0, 0, 1}}}, 30, 0};
        road.points[1] = {{{centre + Vec3{0, 0, 300}, {0, 0, 1}}}, 80, 20};
        const Level level = baked(must(putObject(Track{}, road))).level;
        const auto under = [&](double x, double z) { return castRay(level, centre + Vec3{x, 60, z}, -up, 70); };
        QVERIFY(under(24, 1).surface == Surface::Road && under(28, 1).surface == Surface::Grass);
        QVERIFY(under(44, 299).surface == Surface::Road && under(52, 299).surface == Surface::Grass);
        COMPARE_NEAR(under(0, 299).normal, (Vec3{-portable::sinDegrees(20), portable::cosDegrees(20), 0}), 0.01);
        // The low edge stays on the ground.
        COMPARE_NEAR(60 - under(-46.5, 299).distance, 0.5, 0.3);

        // Along any lane, the twist never turns a wheel's footing by more than a degree at once.
        for (const double lane : {-14.0, 0.3, 14.0}) {
            for (int z = 1; z < 299; ++z) {
                QVERIFY(glm::distance(under(lane, z).normal, under(lane, z + 1).normal) < 0.0175);
            }
        }
    }

    void anArcRoadJoinsTilesAndTheRouteRunsAlongIt() {
        QCOMPARE(errorRules(horseshoe()), "broken-road");
        const Baked joined = baked(withHairpin());
        QCOMPARE(tileAt(joined.track, {9, 2}), "straight@90");
        QCOMPARE(allRules(joined.track), "");
        const Route& route = *joined.level.route;
        QVERIFY(route.closed);
        COMPARE_NEAR(route.length, 2 * 7 * 68 + 3 * 68 + 2 * 52 + 136 * pi, 4);
        for (const RouteWaypoint& gate : route.waypoints) {
            QVERIFY(gate.position.x < 681 || std::abs(flatDistance(gate.position, {680, 0, 306}) - 136) < 1e-6);
        }
        // Whichever way it was drawn, and after the brush has passed over its joint.
        COMPARE_NEAR(baked(withHairpin(reversed(hairpinRoad()))).level.route->length, route.length, 0.1);
        QVERIFY(must(paintRoad(joined.track, *city(), std::vector<Cell>{{8, 2}, {9, 2}})) == joined.track);

        Random random(1);
        const Edited split = must(splitChain(joined.track, hairpinRoad(), 1, random));
        COMPARE_NEAR(baked(split.track).level.route->length, route.length, 0.5);
    }

    void anEndThatJustMissesIsAProblemWithAQuickFix() {
        ArcRoad road = hairpinRoad();
        road.points[2].position.z += 5;
        const Track missed = must(putArcRoad(withHairpin(), *city(), road));
        QCOMPARE(tileAt(missed, {9, 6}), "dead-end@90");
        VERIFY_CONTAINS(allRules(missed), "loose-arc-road");
        QVERIFY(afterQuickFix(missed, "loose-arc-road") == withHairpin());
    }

    void driversLapBankedAndRaisedRoads() {
        const ArcRoad banked = withBendsBanked(hairpinRoad());
        QVERIFY(banked.points[0].bankDegrees == 0 && banked.points[1].bankDegrees == 20);
        ArcRoad endsOnly = hairpinRoad();
        endsOnly.points.erase(endsOnly.points.begin() + 1);
        QCOMPARE(withBendsBanked(endsOnly).points.at(1).bankDegrees, 20);
        for (const Track& track : {withHairpin(banked), ringRoad(150, 0, 25), ringRoad(150, 2 * levelHeight, 0)}) {
            QCOMPARE(allRules(track), "");
            const RaceState state = raceOn(baked(track).level);
            QVERIFY(state.finished());
            QCOMPARE(totalRespawns(state), 0);
        }
        const auto lapOf = [](double bank) {
            return raceOn(baked(ringRoad(80, 0, bank)).level, {.racers = 1}).slots[0].lapSeconds(2);
        };
        QVERIFY(lapOf(20) < 0.97 * lapOf(0));
    }

    void aRespawnOnABankStandsOnIt() {
        ProvingGround ground(baked(ringRoad(150, 0, 25)).level);
        ground.drive({.respawn = true}, stepSeconds);
        const Vec3 place = ground.body().position;
        ground.drive({}, 1);
        COMPARE_NEAR(ground.body().upward().y, portable::cosDegrees(25), 0.03);
        QVERIFY(glm::distance(ground.body().position, place) < 1.5 &&
                glm::distance(place, ground.level.grid->position) < 50);
    }

    void editedWaypointsAreDerivedAgainAlongAnArc() {
        const Baked loop = baked(loopTrack());
        Random random(1);
        Track track = withHairpin();
        track.waypoints = must(makeRouteEditable(loop.track, *loop.level.route, random)).waypoints;
        QVERIFY(!allRules(track).empty());
        track = must(deriveStrayStretches(baked(track), random));
        QCOMPARE(allRules(track), "");
        QCOMPARE(totalRespawns(raceOn(baked(track).level)), 0);
    }

    void whatIsInTheWayIsAProblem() {
        QCOMPARE(allRules(withTile(withHairpin(), {11, 3}, "office")), "route-through-wall blocked-arc-road");
        const Wall across{.id = "w", .points = {{{{500, 0, 130}, {0, 0, 1}}}, {{{500, 0, 210}, {0, 0, 1}}}}};
        QCOMPARE(allRules(must(putObject(withHairpin(), across))), "route-through-wall");
        const auto bridgeAt = [](double height) {
            return allRules(must(putObject(loopTrack(), ArcRoad{.id = "a",
                                                                .points = {{{{{510, height, 60}, {0, 0, 1}}}},
                                                                           {{{{510, height, 280}, {0, 0, 1}}}}}})));
        };
        QCOMPARE(bridgeAt(levelHeight), "");
        VERIFY_CONTAINS(bridgeAt(11), "low-headroom");
        VERIFY_CONTAINS(allRules(ringRoad(20, 0, 0)), "tight-arc-road");
    }

    void aBeamFollowsAWallOnTheInsideOfItsBend() {
        for (const Wall& wall : {ringOf<Wall>(200), reversed(ringOf<Wall>(200))}) {
            const BeamPath path(must(beamAlong(wall, "b")).spec());
            for (const double place : path.places(20, 4)) {
                COMPARE_NEAR(glm::distance(path.frameAt(place).position, centre + up * beamRideHeight), 184, 1e-6);
            }
        }
    }

    void mirroringAndReversingKeepABankLeaningIntoItsBend() {
        const ArcRoad banked = withBendsBanked(hairpinRoad());
        for (const ArcRoad& turned : {reversed(banked), moved(banked, motionOf(Reorientation::FlipAcross))}) {
            QVERIFY(turned.points[1].bankDegrees == -20 && turned == withBendsBanked(turned));
        }
    }

    void aRebakeGivesTheSameBytesAsAFreshOne() {
        Baked last = baked({});
        for (const Track& track :
             {ringRoad(300, levelHeight, 10), must(putObject(ringRoad(300, levelHeight, 10), ringOf<Wall>(100))),
              withTile(ringRoad(300, levelHeight, 10), {20, 16}, "straight"), withHairpin(), horseshoe(), Track{}}) {
            last = bake(track, city(), &last);
            QVERIFY(writeLevel(last.level) == writeLevel(baked(track).level));
            QVERIFY(check(last) == check(baked(track)));
        }
    }

    void pointsMergeOneByOne() {
        const Track base = withHairpin();
        ArcRoad ours = hairpinRoad();
        ArcRoad theirs = hairpinRoad();
        ours.points[1].width = 60;
        theirs.points[0].width = 50;
        const Merged merged = mergeTracks(base, must(putObject(base, ours)), must(putObject(base, theirs)));
        QVERIFY(merged.conflicts.empty() && merged.track.arcRoads.begin()->points[0].width == 50 &&
                merged.track.arcRoads.begin()->points[1].width == 60);
    }

    void lengthsPastTheLimitsAreRefused() {
        VERIFY_CONTAINS(errorOf(putObject(Track{}, ringOf<Wall>(3000))), "4000");
        Result<Track> track = Track{};
        for (int index = 0; index < 14 && track; ++index) {
            Wall wall = ringOf<Wall>(2800);
            wall.id = std::to_string(index);
            track = putObject(*track, wall);
        }
        VERIFY_CONTAINS(errorOf(track), "200000 u");
    }
};

CHICANE_TEST(core_arcs_test, ArcsTest, QCoreApplication)
#include "arcs_test.moc"
