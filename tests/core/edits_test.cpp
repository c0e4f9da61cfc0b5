#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Track stroke(const Track& track, const Corners& cells) {
    return must(paintRoad(track, *city(), cells));
}

Track erase(const Track& track, const Corners& cells) {
    return must(eraseTiles(track, *city(), cells));
}

Track chainOf(const std::vector<std::string>& ids) {
    Track track;
    std::string last;
    for (const std::string& id : ids) {
        track = must(addWaypoint(track, last, {id, {100.0 * static_cast<double>(track.waypoints.size() + 1), 0, 100}}));
        last = id;
    }
    return track;
}

using Links = std::vector<std::string>;

} // namespace

class EditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theRoadBrushPicksShapesAndAStart() {
        const Track track = loopTrack();
        QCOMPARE(track.tiles.count(), 22);
        QCOMPARE(tileAt(track, {2, 2}), "curve");
        QCOMPARE(tileAt(track, {9, 6}), "curve@180");
        QCOMPARE(tileAt(track, {2, 4}), "straight");
        QCOMPARE(tileAt(track, {5, 2}), "start@90");
    }

    void strokesMakeJunctionsAndCrossings() {
        const Track track = stroke(loopTrack(), {{7, 2}, {7, 3}, {7, 4}, {7, 5}, {7, 6}, {7, 7}});
        QCOMPARE(tileAt(track, {7, 2}), "junction@270");
        QCOMPARE(tileAt(track, {7, 6}), "crossing");
        QCOMPARE(tileAt(track, {7, 7}), "dead-end");
    }

    void roadsMayRunSideBySide() {
        const Track track = stroke(loopTrack(), {{3, 5}, {4, 5}, {5, 5}, {6, 5}});
        QCOMPARE(tileAt(track, {4, 5}), "straight@90");
        QCOMPARE(tileAt(track, {4, 6}), "straight@90");
    }

    void paintingAlongARoadKeepsItsFeatures() {
        const Track track = withTile(loopTrack(), {7, 2}, "river-jump", 1);
        QVERIFY(stroke(track, {{4, 2}, {5, 2}, {6, 2}, {7, 2}, {8, 2}}) == track);
    }

    void erasingRefitsTheNeighboursAndPaintingRejoinsThem() {
        const Track branched = stroke(loopTrack(), {{7, 2}, {7, 3}});
        QVERIFY(erase(branched, {{7, 3}}) == loopTrack());
        const Track cut = erase(loopTrack(), {{2, 4}});
        QCOMPARE(tileAt(cut, {2, 3}), "dead-end");
        QCOMPARE(tileAt(cut, {2, 5}), "dead-end@180");
        QVERIFY(stroke(cut, {{2, 3}, {2, 4}, {2, 5}}) == loopTrack());
    }

    void erasingBesideTheStartKeepsIt() { QCOMPARE(tileAt(erase(loopTrack(), {{6, 2}}), {5, 2}), "start@90"); }

    void paintingAStartMovesIt() {
        const Track track = must(paintTiles(loopTrack(), *city(), {"city", "start"}, 3, Corners{{6, 6}, {5, 6}}));
        QCOMPARE(tileAt(track, {5, 2}), "straight@90");
        QCOMPARE(tileAt(track, {6, 6}), "straight@90");
        QCOMPARE(tileAt(track, {5, 6}), "start@270");
    }

    void paintingAFinishMovesItToo() {
        const Track sprint = roadTrack({{{2, 2}, {12, 2}}});
        const Track track = must(paintTiles(sprint, *city(), {"city", "finish"}, 1, Corners{{10, 2}}));
        QCOMPARE(tileAt(track, {12, 2}), "dead-end@90");
    }

    void movingTheStartMovesWhereWaypointsBegin() {
        Random random(1);
        const Track edited = must(makeRouteEditable(loopTrack(), *baked(loopTrack()).level.route, random));
        const Baked moved = baked(must(paintTiles(edited, *city(), {"city", "start"}, 3, Corners{{5, 6}})));
        QVERIFY(glm::distance(moved.level.route->waypoints.front().position, moved.level.grid->position) < 34);
    }

    void aSideRoadFromTheStartShiftsItAlongItsOwnRoad() {
        const Track track = stroke(loopTrack(), {{5, 2}, {5, 3}, {5, 4}, {5, 5}});
        QCOMPARE(tileAt(track, {4, 2}), "start@90");
        QCOMPARE(errorRules(track), "");
    }

    void roadAcrossACanalJumpsIt() {
        const Track canal = withTile(loopTrack(), {5, 4}, "canal", 1);
        QCOMPARE(tileAt(stroke(canal, {{4, 4}, {5, 4}, {6, 4}}), {5, 4}), "river-jump@90");
        QCOMPARE(tileAt(stroke(canal, {{5, 3}, {5, 4}, {5, 5}}), {5, 4}), "straight");
    }

    void paintingOffTheMapIsRefused() {
        VERIFY_CONTAINS(errorOf(paintRoad({}, *city(), Corners{{-1, 3}})), "off the map");
        QCOMPARE(stroke({}, {{1, 0}, {0, 0}, {-1, 0}}).tiles.count(), 2);
    }

    void aFastDragLeavesNoGaps() {
        Cell last{3, 4};
        for (const Cell& cell : cellsTowards(last, {-6, 9})) {
            QCOMPARE(std::abs(cell.x - last.x) + std::abs(cell.z - last.z), 1);
            last = cell;
        }
        QVERIFY(last == (Cell{-6, 9}));
    }

    void anEditLeavesItsSourceAlone() {
        const Track before = loopTrack();
        const Track after = erase(before, {{2, 4}});
        QVERIFY(before == loopTrack());
        QCOMPARE(after.tiles.chunksChangedFrom(before.tiles), std::vector{0});
    }

    void objectTablesAgreeWithAPlainMap() {
        Random random(5);
        ObjectTable<Ramp> table;
        std::map<std::string, Ramp> expected;
        for (int change = 0; change < 3000; ++change) {
            const ObjectTable<Ramp> before = table;
            const Ramp ramp{.id = std::to_string(random.below(500)), .height = change + 1.0};
            int differences = expected.contains(ramp.id) ? 1 : 0;
            if (random.chance(change < 2000 ? 0.8 : 0.1)) {
                table.put(expected[ramp.id] = ramp);
                ++differences;
            } else {
                table.erase(ramp.id);
                expected.erase(ramp.id);
            }
            table.forEachDifference(before, [&](const Ramp&) { --differences; });
            QCOMPARE(differences, 0);
            QVERIFY(std::ranges::equal(table, expected, {}, {}, [](const auto& entry) { return entry.second; }));
        }
    }

    void aDerivedRouteBecomesTheSameWaypoints() {
        Random random(1);
        const Baked derived = baked(roadTrack({{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}}, {{7, 2}, {7, 6}}}));
        const Baked edited = baked(must(makeRouteEditable(derived.track, *derived.level.route, random)));
        QCOMPARE(edited.track.waypoints.size(), derived.level.route->waypoints.size());
        QCOMPARE(edited.level.route->forkCount(), 1);
        QVERIFY(std::ranges::equal(edited.level.route->line, derived.level.route->line, {}, &LinePoint::position,
                                   &LinePoint::position));
    }

    void waypointsAreInsertedLinkedAndRemoved() {
        Track track = must(insertWaypoint(chainOf({"a", "b", "c"}), "a", "b", {"x", {150, 0, 120}}));
        QCOMPARE(track.waypoints.find("a")->next, Links{"x"});
        QCOMPARE(track.waypoints.find("x")->next, Links{"b"});
        track = must(toggleLink(track, "a", "c"));
        track = must(removeWaypoints(track, {"x"}));
        QCOMPARE(track.waypoints.find("a")->next, (Links{"b", "c"}));
        track = must(toggleLink(track, "a", "c"));
        QVERIFY(track == chainOf({"a", "b", "c"}));
        QCOMPARE(must(removeWaypoints(track, {"a"})).race.start, "b");
    }

    void valuesThatCouldNotBeOpenedAgainAreRefused() {
        VERIFY_CONTAINS(errorOf(putObject({}, Ramp{.id = "r", .length = 0})), "length");
        VERIFY_CONTAINS(errorOf(putObject({}, Waypoint{"w", {std::nan(""), 0, 0}})), "position x");
        VERIFY_CONTAINS(errorOf(setRaceRules({}, {.laps = 100})), "laps");
    }

    void aDegenerateBeamIsRefusedButCanBeFixed() {
        Beam beam{.id = "b", .points = {{{{0, 6, 0}, {0, 0, 60}}}, {{{0, 6, 90}, {0, 0, -60}}}}};
        VERIFY_CONTAINS(errorOf(putObject({}, beam)), "150°");
        Track fromFile;
        fromFile.beams.put(beam);
        beam.radius = 20;
        QVERIFY(putObject(fromFile, beam).has_value());
    }

    void insertingAPointKeepsACircle() {
        const Beam beam{.id = "b", .points = {{{{34, 6, 0}, {0, 0, 40}}}, {{{-34, 6, 0}, {0, 0, -80}}}}};
        const Beam longer = withPointInserted(beam, 0.5);
        COMPARE_NEAR(longer.points[1].position, (Vec3{0, 6, 34}), 1e-9);
        COMPARE_NEAR(longer.points[1].velocity, (Vec3{-60, 0, 0}), 1e-6);
    }
};

CHICANE_TEST(core_edits_test, EditsTest, QCoreApplication)
#include "edits_test.moc"
