#include "core/edits/objects/route_edits.h"
#include "core/edits/tiles/tile_edits.h"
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

Track withBeam(Track track, const std::vector<ChainPoint>& points) {
    Beam beam{"b"};
    for (const ChainPoint& point : points) {
        beam.points.push_back({point});
    }
    track.beams.put(beam);
    return track;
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
        QCOMPARE(allRules(withTile(sprint, {12, 2}, "straight", 1)), "no-finish open-road-end");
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
        QCOMPARE(
            allRules(withWaypoints({gate("a", 100, 100, {"c", "b"}), gate("b", 300, 100, {}), end}, RaceMode::Sprint)),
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

    void aRouteMustKeepToTheRoadAndOutOfWalls() {
        const Track grass = withWaypoints({gate("a", 100, 170, {"b"}), gate("b", 600, 170, {})}, RaceMode::Sprint);
        QCOMPARE(allRules(grass), "");
        QCOMPARE(allRules(withTile(grass, {5, 2}, "office")), "route-through-wall");

        Track road = must(paintRoad(grass, *city(), cellsTowards({-1, 2}, {9, 2})));
        QCOMPARE(allRules(road), "");
        road = withTile(withTile(withTile(road, {5, 2}, "canal", 1), {4, 2}, "crossing"), {6, 2}, "crossing");
        VERIFY_CONTAINS(allRules(road), "route-off-road");
        road.ramps.put({"jump", {330, 0, 170}, 90});
        QCOMPARE(allRules(road).find("route-off-road"), std::string::npos);
        // The jump excuses only the part of the link that cars fly over.
        VERIFY_CONTAINS(allRules(must(eraseTiles(road, *city(), Corners{{8, 2}}))), "route-off-road");
    }

    void aRampMustNotLeadIntoABuilding() {
        Track track = withTile(loopTrack(), {5, 4}, "office");
        track.ramps.put({"r", Cell{4, 4}.centre(), 90});
        QCOMPARE(allRules(track), "ramp-into-building");
        QVERIFY(Cell::under(check(baked(track)).at(0).position) == (Cell{5, 4}));
        track.ramps.put({"r", Cell{5, 4}.centre(), 90, 4, 4, 1});
        QCOMPARE(allRules(track), "ramp-into-building");
        track.ramps.put({"r", Cell{4, 4}.centre(), 270});
        QCOMPARE(allRules(track), "");
    }

    void aBeamsCentreLineMustBeInTheOpen() {
        const Track town = withTile(loopTrack(), {5, 4}, "office");
        const auto across = [&](const Cell& cell, double height, double reach) {
            const Vec3 middle = cell.centre() + up * height;
            return allRules(
                withBeam(town, {{middle - Vec3{reach, 0, 0}, {60, 0, 0}}, {middle + Vec3{reach, 0, 0}, {60, 0, 0}}}));
        };
        QCOMPARE(across({5, 4}, 6, 60), "beam-in-solid");
        QCOMPARE(across({5, 4}, 6, 3), "beam-in-solid");
        QCOMPARE(across({7, 4}, -3, 20), "beam-in-solid");
        QCOMPARE(across({5, 4}, 150, 60), "");
        QCOMPARE(across({5, 2}, 6, 17), "");
        QCOMPARE(across({5, 2}, 0, 60), "");
    }

    void eachQuickFixDoesAwayWithItsProblem() {
        const Waypoint end = gate("c", 300, 300, {});
        const Track sprint = roadTrack({{{2, 2}, {12, 2}}});
        Random random(1);
        const Track editable = must(makeRouteEditable(loopTrack(), *baked(loopTrack()).level.route, random));
        Track littered = editable;
        littered.waypoints.put(gate("z", 900, 900, {}));
        Track lost = editable;
        lost.race.start = "gone";
        const auto withRamps = [](const std::vector<Ramp>& ramps) {
            Track track = loopTrack();
            track.ramps = ObjectTable<Ramp>(ramps);
            return track;
        };
        const ChainPoint point{{300, 6, 300}, {0, 0, 60}};
        const ChainPoint further{{300, 6, 360}, {0, 0, 60}};
        const std::vector<std::pair<std::string, Track>> cases{
            {"no-start", withTile(loopTrack(), {5, 2}, "straight", 1)},
            {"several-starts", withTile(loopTrack(), {7, 2}, "start", 1)},
            {"backward-start", withTile(editable, {5, 2}, "start", 3)},
            {"broken-road", must(eraseTiles(loopTrack(), *city(), Corners{{9, 4}}))},
            {"broken-road", withTile(loopTrack(), {6, 6}, "park")},
            {"broken-road", must(eraseTiles(sprint, *city(), Corners{{9, 2}, {10, 2}}))},
            {"no-finish", withTile(sprint, {12, 2}, "dead-end", 1)},
            {"open-road-end", withTile(loopTrack(), {7, 6}, "junction", 1)},
            {"open-road-end", withTile(loopTrack(), {7, 7}, "dead-end")},
            {"open-circuit",
             withWaypoints({gate("a", 100, 100, {"b"}), gate("b", 300, 100, {"c"}), end}, RaceMode::Circuit)},
            {"dangling-link", withWaypoints({gate("a", 100, 100, {"c", "gone"}), end}, RaceMode::Sprint)},
            {"dangling-link", lost},
            {"unreachable-waypoint", littered},
            {"backward-ramp", withRamps({{"r", Cell{7, 2}.centre(), 270}})},
            {"backward-beam", withBeam(loopTrack(), {{{570, 6, 170}, {-60, 0, 0}}, {{430, 6, 170}, {-60, 0, 0}}})},
            {"duplicate-id", withRamps({{"r", Cell{4, 4}.centre()}, {"r", Cell{6, 4}.centre()}})},
            {"off-map", withRamps({{"r", {-200, 0, 0}}})},
            {"degenerate-beam", withBeam(loopTrack(), {point})},
            {"degenerate-beam", withBeam(loopTrack(), {point, point, further})},
            {"degenerate-beam", withBeam(loopTrack(), {further, point})},
            {"tight-beam", withBeam(loopTrack(), {point, {{310, 6, 300}, {0, 0, -60}}})},
        };
        for (const auto& [rule, track] : cases) {
            const Problem problem = check(baked(track)).at(0);
            QCOMPARE(problem.rule, rule);
            QVERIFY2(!problem.fix.label.empty(), rule.c_str());
            QCOMPARE(rule + ": " + allRules(must(problem.fix.edit(baked(track), random))), rule + ": ");
        }
    }

    void aMapOfLooseEndsListsOnlySoMany() {
        Track track;
        track.size().forEachCellUnder(track.size().bounds(),
                                      [&](const Cell& cell) { track = withTile(track, cell, "curve"); });
        const Problems problems = check(baked(track));
        QCOMPARE(problems.size(), 1001U);
        VERIFY_CONTAINS(problems.back().message, "8248 more");
    }

    void aTileThatNoSetHasIsAnError() {
        QCOMPARE(errorRules(withTile(loopTrack(), {20, 20}, "castle")), "missing-tile");
    }
};

CHICANE_TEST(core_check_test, CheckTest, QCoreApplication)
#include "check_test.moc"
