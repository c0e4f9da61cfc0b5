#include "core/edits/route_edits.h"
#include "core/edits/tile_edits.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Track withWaypoints(const std::vector<Waypoint>& waypoints, RaceMode mode) {
    return {.race = {.mode = mode, .start = "a"}, .waypoints = ObjectTable<Waypoint>(waypoints)};
}

Waypoint gate(const std::string& id, double x, double z, const std::vector<std::string>& next) {
    return {id, {x, 0, z}, roadWidth, next};
}

} // namespace

class CheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSamplesAreCleanAndLargeEnough() {
        for (const char* name : {"riverside", "two-ways", "slingshot"}) {
            const Baked track = sample(name);
            const TileView view(track.track.tiles, *city());
            int roadTiles = 0;
            track.track.tiles.forEach(
                [&](const Cell& cell, Tile) { roadTiles += view.openingsAt(cell).count() > 0 ? 1 : 0; });
            QVERIFY(check(track).empty());
            QVERIFY(roadTiles >= 40);
            QVERIFY(track.level.counts.tiles > 2 * roadTiles);
        }
    }

    void aTrackNeedsOneStart() {
        QCOMPARE(errorRules({}), "no-start");
        QCOMPARE(errorRules(withTile(loopTrack(), {5, 2}, "straight", 1)), "no-start");
        QCOMPARE(errorRules(withTile(loopTrack(), {7, 2}, "start", 1)), "several-starts");
    }

    void aBrokenCircuitIsReportedOnceAtTheBreak() {
        for (const Track& track :
             {must(eraseTiles(loopTrack(), *city(), Corners{{9, 4}})), withTile(loopTrack(), {9, 4}, "park")}) {
            QCOMPARE(errorRules(track), "broken-road");
            QVERIFY(Cell::under(check(baked(track)).front().position) == (Cell{9, 3}));
        }
    }

    void aSprintMustReachItsFinish() {
        const Track sprint = roadTrack({{{2, 2}, {12, 2}}});
        QCOMPARE(errorRules(sprint), "");
        QCOMPARE(errorRules(must(eraseTiles(sprint, *city(), Corners{{10, 2}}))), "broken-road");
        QCOMPARE(errorRules(withTile(sprint, {12, 2}, "straight", 1)), "open-road-end");
    }

    void fetchNeedsAMarket() {
        Track track = roadTrack({{{2, 2}, {12, 2}}});
        track.race.mode = RaceMode::Fetch;
        QCOMPARE(errorRules(track), "no-finish");
        QCOMPARE(errorRules(withTile(track, {12, 2}, "market", 1)), "");
    }

    void waypointsMustLeadSomewhere() {
        const Waypoint end = gate("c", 300, 300, {});
        QCOMPARE(errorRules(withWaypoints({gate("a", 100, 100, {"c", "gone"}), end}, RaceMode::Sprint)),
                 "dangling-link");
        QCOMPARE(errorRules(withWaypoints({gate("a", 100, 100, {"c"}), end}, RaceMode::Circuit)), "open-circuit");
        QCOMPARE(errorRules(withWaypoints({gate("a", 100, 100, {})}, RaceMode::Sprint)), "no-route");
        QCOMPARE(errorRules(
                     withWaypoints({gate("a", 100, 100, {"c", "b"}), gate("b", 300, 100, {}), end}, RaceMode::Sprint)),
                 "dead-end");
        QCOMPARE(errorRules(
                     withWaypoints({gate("a", 100, 100, {"b"}), gate("b", 300, 100, {"c"}), gate("c", 300, 300, {"b"})},
                                   RaceMode::Circuit)),
                 "endless-route");
        QCOMPARE(errorRules(withWaypoints({gate("a", -100, 100, {"c"}), end}, RaceMode::Sprint)), "off-map");
        QCOMPARE(errorRules(withWaypoints({gate("a", 100, 100, {"c"}), end, end}, RaceMode::Sprint)), "duplicate-id");
    }

    void beamsMustBeRideable() {
        Track track = loopTrack();
        const BeamPoint point{{{200, 6, 200}, {0, 0, 60}}};
        track.beams.put({.id = "b", .points = {point}});
        QCOMPARE(errorRules(track), "degenerate-beam");
        track.beams.put({.id = "b", .points = {point, point}});
        QCOMPARE(errorRules(track), "degenerate-beam");
        track.beams.put({.id = "b", .points = {point, {{{210, 6, 200}, {0, 0, -60}}}}});
        QCOMPARE(errorRules(track), "");
        QCOMPARE(check(baked(track)).at(0).rule, "tight-beam");
    }

    void whatFacesAgainstTheRouteIsAWarning() {
        Track track = loopTrack();
        track.ramps.put({"back", Cell{7, 2}.centre(), 270});
        QCOMPARE(check(baked(track)).at(0).rule, "backward-ramp");
        track.ramps.put({"launch", Cell{6, 2}.centre() - Vec3{20, 0, 0}, 90});
        QVERIFY(check(baked(track)).empty());

        Random random(1);
        track = must(makeRouteEditable(loopTrack(), *baked(loopTrack()).level.route, random));
        QCOMPARE(check(baked(withTile(track, {5, 2}, "start", 3))).at(0).rule, "backward-start");
    }

    void aTileThatNoSetHasIsAnError() {
        QCOMPARE(errorRules(withTile(loopTrack(), {20, 20}, "castle")), "missing-tile");
    }
};

CHICANE_TEST(core_check_test, CheckTest, QCoreApplication)
#include "check_test.moc"
