#include "core/edits/tiles/generator.h"
#include "formats/aerscene/scene_geometry.h"
#include "formats/packs/pack_export.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// The usual loop, in the corner of a map that is full of offices.
Baked cityOfSize(int cells) {
    Track track = roadTrack({{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}}}, cells);
    const Tile office = track.tiles.tileFor({"city", "office"}, 0);
    track.size().forEachCellUnder(track.size().bounds(), [&](const Cell& cell) {
        if (cell.z > 6) {
            track.tiles.set(cell, office);
        }
    });
    return baked(track);
}

} // namespace

class LargePacksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fifteenHundredRoadTilesExportToAllThree() {
        const Baked track = baked(must(generateTrack(*city(), {1, RaceMode::Circuit, 1500})));
        const QTemporaryDir folder;
        const ExportOutcome outcome = must(exportPack({"Long", {track}}, targetsNamed("all"), folder.path()));
        QVERIFY(outcome.refusals.empty());
        for (const char* name : {"Long.zip", "Long.romfs", "Long.vb"}) {
            QVERIFY2(QFileInfo(folder.filePath(name)).size() > 500'000, name);
        }
        std::size_t shown = 0;
        for (const SceneModel& model : must(sceneGeometryOf(track.level)).models) {
            QVERIFY(model.places.size() <= 256);
            shown += model.places.size() * model.parts.size();
        }
        QCOMPARE(shown, track.level.all(&Contents::meshes).size() + 1);
    }

    void aCityTooLargeForASceneKeepsWhatIsByTheRoute() {
        const Baked track = cityOfSize(240);
        const SceneGeometry geometry = must(sceneGeometryOf(track.level));
        QCOMPARE(geometry.leftOut.size(), 2U);
        // The road's tiles and the grass.
        QCOMPARE(geometry.solids.size(), 22U + 1);
        const auto isOffices = [](const SceneModel& model) {
            return model.places.front().z > 7 * cellSize && model.places.size() > 30;
        };
        QCOMPARE(std::ranges::count_if(geometry.models, isOffices), 1);
        QVERIFY(!hasErrors(checkFor(track, targetsNamed("all"))));
    }

    void aCityTooLargeForAModelIsRefusedBeforeItIsBuilt() {
        const Problems problems = checkFor(cityOfSize(720), targetsNamed("all"));
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].rule, "desktop-size");
    }
};

CHICANE_TEST(formats_large_packs_test, LargePacksTest, QCoreApplication)
#include "large_packs_test.moc"
