#include "core/baking/bake.h"
#include "core/edits/art_edits.h"
#include "core/edits/map_edits.h"
#include "core/edits/merge.h"
#include "core/edits/objects/selection_edits.h"
#include "core/edits/objects/stamp.h"
#include "core/edits/tiles/set_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/made_kit.h"

#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

class PiecesTest : public QObject {
    Q_OBJECT

    static const TileKind& piece(const std::string& name) { return *madeKit()->find({"kit", name}); }

    static Track stroked(const Track& track, const std::vector<Cell>& corners, int widestCorner = 1) {
        std::vector stroke{corners.front()};
        for (const Cell& corner : corners) {
            std::ranges::copy(cellsTowards(stroke.back(), corner), std::back_inserter(stroke));
        }
        return must(paintRoad(track, *madeKit(), stroke, widestCorner));
    }

    static Track ring(int widestCorner) {
        return stroked(madeKitTrack(), {{2, 2}, {12, 2}, {12, 9}, {2, 9}, {2, 2}}, widestCorner);
    }

    /// As the tile tool would put it.
    static Track with(const Track& track, const std::string& name, const Cell& cell, int quarterTurns = 0) {
        const Pose pose =
            fittedPose(track.tiles, viewOf(track, *madeKit()), Pose::of(piece(name), cell, quarterTurns), Vec3{0});
        return must(paintPoses(track, *madeKit(), std::array{pose}));
    }

    static std::string nameAt(const Track& track, const Cell& cell) {
        return track.tiles.at(cell) ? track.tiles.refOf(track.tiles.at(cell)).name : "";
    }

    /// It throws unless the track has no problem and all finish cleanly.
    static double lapLengthOf(const Track& track) {
        const Baked whole = bake(track, madeKit());
        if (const Problems problems = check(whole); !problems.empty()) {
            throw std::runtime_error(problems.front().message);
        }
        cleanRaceHash(whole.level);
        double length = 0;
        for (const RouteEdge& edge : whole.level.route->edges) {
            length += edge.length;
        }
        return length;
    }

private Q_SLOTS:
    void theBrushLaysPlainPiecesAndAStartOfItsOwn() {
        const Track track = ring(1);
        track.tiles.forEach([&](const Cell& cell, Tile tile) {
            QCOMPARE(track.tiles.refOf(tile).set, "kit");
            QVERIFY(nameAt(track, cell) == "straight" || nameAt(track, cell) == "corner");
        });
        QCOMPARE(track.markers.size(), 1U);
        COMPARE_NEAR(lapLengthOf(track), (30 + pi) * cellSize, 15);
        // The start goes with its road, as a start tile would.
        QVERIFY(must(eraseTiles(track, *madeKit(), std::array{cellOfRoadAt(track.markers.begin()->position)}))
                    .markers.empty());
    }

    void wideCornersGoWhereThereIsRoom() {
        const Track wide = ring(2);
        for (const Cell& cell : {Cell{2, 2}, Cell{3, 3}, Cell{11, 2}, Cell{12, 9}, Cell{2, 8}}) {
            QCOMPARE(nameAt(wide, cell), "corner-wide");
        }
        COMPARE_NEAR(lapLengthOf(wide), (22 + 3 * pi) * cellSize, 15);

        const Track crowded =
            stroked(with(madeKitTrack(), "lawn", {3, 3}), {{2, 2}, {12, 2}, {12, 4}, {2, 4}, {2, 2}}, 2);
        QCOMPARE(nameAt(crowded, {3, 3}), "lawn");
        QCOMPARE(nameAt(crowded, {2, 2}), "corner");
        QCOMPARE(nameAt(crowded, {12, 2}), "corner-wide");
        QCOMPARE(nameAt(crowded, {12, 4}), "corner");
        lapLengthOf(crowded);
    }

    void aRoadTileTurnsToFit() {
        for (int turns = 0; turns < 4; ++turns) {
            Track track = with(with(ring(1), "garage-straight", {4, 2}, turns), "corner", {12, 9}, turns);
            track = with(with(track, "corner-wide", {2, 9}, turns), "straight-long", {12, 5}, turns);
            QCOMPARE(nameAt(track, {3, 8}), "corner-wide");
            QVERIFY(bake(track, madeKit()).openEnds.empty());
        }
    }

    void weightsShareOutTheCells() {
        Assets assets = *madeKit();
        auto set = std::make_shared<TileSet>(*assets.findSet("kit"));
        std::ranges::find(set->tiles, "garage-straight", &TileKind::label)->brushWeight = 3;
        assets.tileSets["kit"] = set;
        const Track track =
            must(trackFromRoads(assets, {300, 300}, {{{1, 1}, {290, 1}, {290, 290}, {1, 290}, {1, 1}}}));
        int garages = 0;
        track.tiles.forEach(
            [&](const Cell& cell, Tile) { garages += nameAt(track, cell) == "garage-straight" ? 1 : 0; });
        COMPARE_NEAR(1.0 * garages / track.tiles.count(), 0.75, 0.05);

        TileSetSpec spec = set->spec;
        makePlainTile(spec, *madeKit()->findSet("kit"), piece("painted-lane"));
        QCOMPARE(std::ranges::find(spec.tiles, "straight", &ArtSpec::name)->brushWeight, 0.0);
        QCOMPARE(std::ranges::find(spec.tiles, "painted-lane", &ArtSpec::name)->brushWeight, 1.0);
    }

    void aRoundaboutIsTurnedIn() {
        Track track = with(ring(1), "roundabout", {12, 9});
        QCOMPARE(nameAt(track, {13, 10}), "roundabout");
        track = must(
            fixOpenEnd(must(fixOpenEnd(track, *madeKit(), {13, 9}, Side::East)), *madeKit(), {12, 10}, Side::South));
        QCOMPARE(nameAt(track, {14, 9}), "end");
        COMPARE_NEAR(lapLengthOf(track), 32.5 * cellSize, cellSize);
        VERIFY_CONTAINS(errorOf(paintRoad(track, *madeKit(), std::array{Cell{14, 10}, Cell{13, 10}})),
                        "cannot cross or branch");
    }

    void rampsLeadToTheNextLevel() {
        QCOMPARE(piece("ramp").course->climb(), 1);
        Track track = must(paintTiles(madeKitTrack(), *madeKit(), {"kit", "ramp"}, 1, std::array{Cell{4, 9}}));
        track = must(paintTiles(track, *madeKit(), {"kit", "ramp"}, 3, std::array{Cell{10, 9}}));
        // The stroke never leaves the ground, and the ramps take it up and down.
        track = stroked(track, {{2, 2}, {12, 2}, {12, 9}, {2, 9}, {2, 2}});
        QCOMPARE(nameAt(track, {7, 9, 1}), "straight");
        QCOMPARE(nameAt(track, {7, 9}), "");
        lapLengthOf(track);
        QCOMPARE(nameAt(must(eraseTiles(track, *madeKit(), std::array{Cell{5, 9, 1}})), {4, 9}), "");
    }

    void aPieceIsErasedSelectedAndTurnedAsOne() {
        const Track track = ring(2);
        const Track erased = must(eraseTiles(track, *madeKit(), std::array{Cell{3, 3}}));
        QCOMPARE(erased.tiles.count(), track.tiles.count() - 4);
        QCOMPARE(nameAt(erased, {4, 2}), "end");
        QCOMPARE(with(track, "lawn", {2, 2}).tiles.count(), track.tiles.count() - 3);
        QCOMPARE(selectionIn(track, Box{Cell{3, 3}.centre(), Cell{3, 3}.centre()}.grown(1)).cells.size(), 4U);

        const double length = lapLengthOf(track);
        for (const Reorientation way :
             {Reorientation::TurnRight, Reorientation::FlipAcross, Reorientation::FlipUpDown}) {
            const Selection all = selectionOfAll(track);
            const Track turned = must(moveSelection(track, all, motionOf(track, all, way))).track;
            COMPARE_NEAR(lapLengthOf(turned), length, 2);
        }
        const Track cropped = must(resizeAndShiftMap(track, {12, 24}, {}));
        QCOMPARE(nameAt(cropped, {11, 2}), "");
    }

    void aPieceIsMergedAsOne() {
        const Track& base = madeKitTrack();
        const Track ours = with(base, "lawn", {6, 6});
        const Merged clash = mergeTracks(base, ours, with(base, "roundabout", {5, 5}));
        QCOMPARE(clash.conflicts.size(), 1U);
        VERIFY_CONTAINS(clash.conflicts[0].message, "we put lawn@0 there, and they put roundabout@0");
        QVERIFY(clash.track.tiles == ours.tiles);

        const Merged apart = mergeTracks(base, ours, with(base, "roundabout", {8, 6}));
        QVERIFY(apart.conflicts.empty());
        QCOMPARE(apart.track.tiles.count(), 10);
    }

    void anyEditLeavesPiecesWholeAndStorable() {
        const std::array names{"corner-wide", "roundabout", "straight-long", "ramp", "lawn"};
        Random random(68);
        const auto anyCell = [&] {
            const int x = random.below(12);
            return Cell{x, random.below(12)};
        };
        const auto anyEdit = [&](const Track& track) -> Result<Track> {
            const Cell cell = anyCell();
            const Selection chosen = selectionIn(track, Box{cell.centre(), cell.centre()}.grown(cellSize));
            const auto trackOf = [](const Edited& edited) { return edited.track; };
            const int choice = random.below(4);
            switch (random.below(7)) {
            case 0:
                return eraseTiles(track, *madeKit(), std::array{cell});
            case 1:
                return paintRoad(track, *madeKit(), cellsTowards({12, 12}, cell), 2);
            case 2:
                return moveSelection(track, chosen, motionOf(track, chosen, static_cast<Reorientation>(choice)))
                    .map(trackOf);
            case 3:
                return chosen.cells.empty() ? track : duplicate(track, {}, chosen, random).map(trackOf);
            case 4:
                return replaceTiles(track, *madeKit(), {"kit", names[choice]}, {"kit", names[choice + 1]}, {});
            default:
                return paintTiles(track, *madeKit(), {"kit", names[random.below(names.size())]}, choice,
                                  std::array{cell}, cell.x % 2 == 0);
            }
        };
        Track track = madeKitTrack();
        for (int step = 0; step < 400; ++step) {
            const Track ours = anyEdit(track).value_or(track);
            QVERIFY(!ours.tiles.brokenPiece());
            track = mergeTracks(track, ours, anyEdit(track).value_or(track)).track;
            QVERIFY(must(readTrack(writeTrack(track))).tiles == track.tiles);
        }
        QVERIFY(track.tiles.hasLargePieces());
        const QTemporaryDir folder;
        must(saveTiledMap(track, *madeKit(), folder.filePath("a.tmx")));
        QVERIFY(must(loadTiledMap(folder.filePath("a.tmx"))).track.tiles == track.tiles);
        QVERIFY(!must(swapTileSet(track, *madeKit(), "city")).tiles.brokenPiece());
    }

    void aFileWithPartOfAPieceIsRefused() {
        const QString text = QString::fromStdString(writeTrack(with(madeKitTrack(), "straight-long", {5, 5})));
        VERIFY_CONTAINS(text.toStdString(), R"("version": 2)");
        const auto errorWith = [&](const char* word) {
            return errorOf(readTrack(QString(text).replace("straight-long@0:0,1/1x2", word).toStdString()));
        };
        VERIFY_CONTAINS(errorWith("lawn"), R"(cell 5, 5 on level 0 is a part of "straight-long", which lacks some)");
        VERIFY_CONTAINS(errorWith("straight-long@0:0,2/1x2"), "a part of a piece");
    }

    void aCityDressedInAKitKeepsItsStart() {
        Track track = loopTrack();
        track.tileSets = madeKitTrack().tileSets;
        track = must(swapTileSet(track, *madeKit(), "kit"));
        QCOMPARE(nameAt(track, {5, 2}), "straight");
        lapLengthOf(track);
    }
};

CHICANE_TEST(kits_pieces_test, PiecesTest, QCoreApplication)
#include "pieces_test.moc"
