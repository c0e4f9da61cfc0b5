#include "core/edits/map_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/objects/stamp.h"
#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_queries.h"
#include "core/simulation/race.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Selection boxed(const Track& track, const Cell& first, const Cell& last) {
    return selectionIn(track, {first.centre(), last.centre()});
}

Edited reorient(const Edited& edited, Reorientation reorientation) {
    return must(moveSelection(edited.track, edited.selection, motionOf(edited.track, edited.selection, reorientation)));
}

Track roomy(const QString& name) {
    return must(resizeMap(sample(name).track, {50, 50}, {1, 1}));
}

} // namespace

class SelectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBoxTakesTilesWithWhatStandsOnThem() {
        const Track track = sample("two-ways").track;
        const Selection selection = boxed(track, {7, 2}, {8, 2});
        QCOMPARE(selection.cells.size(), 2U);
        QVERIFY(selection.objects == (std::set<ObjectRef>{{Category::Waypoint, "576frk"}, {Category::Ramp, "xcjudc"}}));

        CategorySet tiles;
        tiles.set(Category::Tile, true);
        QVERIFY(selectionOfAll(track, tiles).cells.empty());
        QCOMPARE(selectionOfAll(track, tiles).objects.size(), 32U);
    }

    void fourTurnsAndTwoFlipsChangeNoByte() {
        for (const QString name : {"riverside", "two-ways"}) {
            const Track track = roomy(name);
            for (const Selection& selection : {selectionOfAll(track), boxed(track, {15, 15}, {18, 17})}) {
                Edited edited{track, selection};
                for (const auto step : {Reorientation::TurnRight, Reorientation::TurnLeft, Reorientation::FlipAcross,
                                        Reorientation::FlipUpDown}) {
                    edited = reorient(edited, step);
                    QVERIFY(edited.track != track);
                    for (int left = step <= Reorientation::TurnLeft ? 3 : 1; left > 0; --left) {
                        edited = reorient(edited, step);
                    }
                    QCOMPARE(writeTrack(edited.track), writeTrack(track));
                }
            }
        }
    }

    void aTurnedOrFlippedTrackIsStillDriven() {
        const Track track = roomy("riverside");
        for (const auto step : {Reorientation::TurnRight, Reorientation::FlipAcross, Reorientation::FlipUpDown}) {
            const Baked changed =
                baked(must(readTrack(writeTrack(reorient({track, selectionOfAll(track)}, step).track))));
            QVERIFY(check(changed).empty());
            COMPARE_NEAR(changed.level.route->length, baked(track).level.route->length, 1e-6);
            RaceState state = startRace(changed.level, {.racers = 1, .laps = 1});
            raceToEnd(changed.level, state);
            QVERIFY(state.finished() && state.slots[0].respawns == 0);
        }
    }

    void aFlippedTileIsItsMirrorImage() {
        const Track plain = withTile({}, {3, 3}, "diner", 1);
        const Track flipped = reorient({plain, selectionOfAll(plain)}, Reorientation::FlipAcross).track;
        QCOMPARE(tileAt(flipped, {3, 3}), "diner@270m");
        const Level before = baked(plain).level;
        const Level after = baked(flipped).level;
        const auto depthAt = [](const Level& level, double x, double z) {
            return castRay(level, Cell{3, 3}.centre() + Vec3{x, 80, z}, -up, 99).distance;
        };
        int lopsided = 0;
        for (int x = -30; x <= 30; x += 3) {
            for (int z = -30; z <= 30; z += 3) {
                COMPARE_NEAR(depthAt(after, -x - 0.3, z + 0.3), depthAt(before, x + 0.3, z + 0.3), 1e-9);
                lopsided += depthAt(before, -x - 0.3, z + 0.3) != depthAt(before, x + 0.3, z + 0.3) ? 1 : 0;
            }
        }
        QVERIFY(lopsided > 10);
    }

    void tilesThatASelectionPassesOverComeBack() {
        const Track track = withTile(withTile({}, {1, 1}, "diner"), {2, 1}, "park");
        const Motion east = Motion::shift({cellSize, 0, 0});
        const Edited over = must(moveSelection(track, {.cells = {{1, 1}}}, east));
        QCOMPARE(over.track.tiles.count(), 1);
        const Track past = must(moveSelection(over.track, over.selection, east)).track;
        QCOMPARE(tileAt(past, {1, 1}) + "," + tileAt(past, {2, 1}) + "," + tileAt(past, {3, 1}), ",park,diner");
        VERIFY_CONTAINS(errorOf(moveSelection(track, {.cells = {{1, 1}}}, Motion::shift({-2 * cellSize, 0, 0}))),
                        "off the map");
    }

    void aPastedChainHasNewIdsAndItsOwnLinks() {
        Track track = sample("two-ways").track;
        Waypoint fork = *track.waypoints.find("po7mx5");
        fork.tags = {"Fork", {{"sign", "left"}}};
        track.waypoints.put(fork);
        const Selection selection = boxed(track, {12, 2}, {13, 5});
        Random random(1);
        const Edited pasted =
            must(paste(track, {}, must(readStamp(writeStamp(stampOf(track, {}, selection)))), {68, 0, 1020}, random));

        const auto copies = pasted.selection.all<Waypoint>(pasted.track);
        QCOMPARE(copies.size(), 6U);
        QCOMPARE(pasted.track.waypoints.size(), track.waypoints.size() + 6);
        std::size_t links = 0;
        for (const Waypoint* copy : copies) {
            QVERIFY(track.waypoints.find(copy->id) == nullptr);
            QVERIFY(copy->tags.name != "Fork" || (copy->tags == fork.tags && copy->position == Vec3(170, 0, 1224)));
            for (const std::string& link : copy->next) {
                QVERIFY(pasted.selection.has({Category::Waypoint, link}));
                ++links;
            }
        }
        QCOMPARE(links, 5U);
        for (const Waypoint& original : track.waypoints) {
            QVERIFY(*pasted.track.waypoints.find(original.id) == original);
        }
    }

    void aPasteBringsItsTileSetUnderAFreeName() {
        Track from = withTile({}, {1, 1}, "diner");
        from.tileSets["city"] = "/art/night.tileset";
        Random random(1);
        const Stamp stamp = stampOf(from, {}, selectionOfAll(from));
        const Track into =
            must(paste(must(paste(loopTrack(), {}, stamp, Vec3{0}, random)).track, {}, stamp, {68, 0, 0}, random))
                .track;
        QCOMPARE(into.tileSets.size(), 2U);
        QCOMPARE(into.tileSets.at(into.tiles.refOf(into.tiles.at({1, 0})).set), "/art/night.tileset");
        QCOMPARE(into.tileSets.at("city"), "builtin:city");
    }

    void aTurnedStampMatchesATurnedSelection() {
        const Track track = roomy("two-ways");
        const Selection all = selectionOfAll(track);
        for (const auto step : {Reorientation::TurnLeft, Reorientation::FlipUpDown}) {
            const Edited turned = reorient({track, all}, step);
            QVERIFY(reoriented(stampOf(track, {}, all), step).contents ==
                    stampOf(turned.track, {}, turned.selection).contents);
        }
    }

    void deletingWaypointsClosesTheRouteUp() {
        const Track track = sample("two-ways").track;
        const Track edited =
            must(deleteSelection(track, {.objects = {{Category::Waypoint, "y7wx1m"}, {Category::Waypoint, "576frk"}}}));
        QCOMPARE(edited.waypoints.find("dd9lk9")->next, std::vector<std::string>{"e5r0hr"});
        QCOMPARE(edited.race.start, "e5r0hr");
    }

    void objectsDropOntoTilesButNotOntoRamps() {
        Track track = withTile(loopTrack(), {4, 4}, "office");
        track.ramps.put({"road", Cell{7, 2}.centre() + up * 30.0});
        track.ramps.put({"roof", Cell{4, 4}.centre() + up * 200.0});
        const Track dropped = must(dropToGround(track, selectionOfAll(track), baked(track).level));
        QCOMPARE(dropped.ramps.find("road")->position.y, 0.0);
        QVERIFY(dropped.ramps.find("roof")->position.y > 20 && dropped.ramps.find("roof")->position.y < 100);
    }

    void resizingMovesEverythingAboutTheAnchor() {
        const Track track = sample("two-ways").track;
        const Track larger = must(resizeMap(track, {30, 40}, {2, 1}));
        QCOMPARE(tileAt(larger, {10, 10}), tileAt(track, {4, 2}));
        QCOMPARE(larger.ramps.find("xcjudc")->position, Vec3(510 + 6 * 68, 0, 170 + 8 * 68));
        QCOMPARE(writeTrack(must(resizeMap(larger, track.size(), {2, 1}))), writeTrack(track));
        QCOMPARE(must(resizeMap(track, {3, 3}, {})).tiles.count(), 4);
        VERIFY_CONTAINS(errorOf(resizeMap(track, {2000, 3}, {})), "1024");
    }

    void replacingKeepsRoadsJoined() {
        const Track track = withTile(withTile(loopTrack(), {20, 20}, "castle", 2), {21, 20}, "castle");
        const Track parks = must(replaceTiles(track, *city(), {"city", "castle"}, {"city", "park"}));
        QCOMPARE(tileAt(parks, {20, 20}) + " " + tileAt(parks, {21, 20}), "park@180 park");
        const Track jump =
            must(replaceTiles(parks, *city(), {"city", "straight"}, {"city", "river-jump"}, Corners{{7, 2}, {9, 2}}));
        QCOMPARE(tileAt(jump, {7, 2}), "river-jump@90");
        QCOMPARE(tileAt(jump, {8, 2}), "straight@90");
        QCOMPARE(errorRules(jump), "");
    }

    void shapesCoverTheirCells() {
        QVERIFY(lineOfCells({0, 0}, {3, 3}) == (Corners{{0, 0}, {1, 1}, {2, 2}, {3, 3}}));
        QVERIFY(elbowOfCells({0, 0}, {1, 2}) == (Corners{{0, 0}, {0, 1}, {0, 2}, {1, 2}}));
        QCOMPARE(boxOfCells({5, 5}, {2, 3}).size(), 12U);
        QVERIFY(must(paintRoad({.tiles = TileMap({40, 40})}, *city(), ringOfCells({2, 2}, {9, 6}))) == loopTrack());
        QCOMPARE(floodedCells(loopTrack(), {4, 4}).size(), 18U);
        QCOMPARE(floodedCells(loopTrack(), {0, 0}).size(), 40U * 40 - 40);
    }

    void scatteredSceneryHoldsStillAndSparesTheRoad() {
        const std::vector<TileRef> kinds{{"city", "park"}, {"city", "office"}};
        const Track all = must(scatterTiles(loopTrack(), *city(), kinds, 7, boxOfCells({0, 0}, {12, 9})));
        const Track some = must(scatterTiles(loopTrack(), *city(), kinds, 7, boxOfCells({4, 4}, {3, 3})));
        QCOMPARE(all.tiles.count(), 130);
        QVERIFY(check(baked(all)).empty());
        std::set<std::string> seen;
        for (int x = 3; x <= 8; ++x) {
            seen.insert(tileAt(all, {x, 4}));
            QVERIFY(tileAt(all, {x, 1}) == "office" || tileAt(all, {x, 1}).starts_with("park"));
        }
        QVERIFY(seen.size() > 2);
        QCOMPARE(tileAt(some, {4, 4}), tileAt(all, {4, 4}));
    }
};

CHICANE_TEST(core_selection_test, SelectionTest, QCoreApplication)
#include "selection_test.moc"
