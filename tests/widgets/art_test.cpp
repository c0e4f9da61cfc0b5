#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "formats/models/vox_file.h"
#include "formats/packs/pack_reader.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/wording.h"
#include "widgets/painter/paint_canvas.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QWindow>
#include <QtEndian>

using namespace chicane;
using namespace chicane::test;

namespace {

VoxelModel blockOf(const Voxel& size, std::uint32_t colour) {
    VoxelModel model(size);
    model.palette[1] = Colour::fromHex(colour);
    for (int slot = 0; slot < size.x * size.y * size.z; ++slot) {
        model.set({slot % size.x, slot / size.x % size.y, slot / size.x / size.y}, 1);
    }
    return model;
}

} // namespace

class ArtTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;
    std::unique_ptr<QTemporaryDir> m_folder;

    QString at(const QString& name) const { return m_folder->filePath(name); }
    const TileKind* own(const std::string& name) const { return m_editor->document().assets().find({"mine", name}); }
    const VoxelModel& voxelsOf(const std::string& name) const { return *own(name)->voxels; }

    void press(const QString& button) {
        QCoreApplication::processEvents();
        QTest::mouseClick(m_editor->find<QAbstractButton>(button), Qt::LeftButton, {}, {8, 8});
    }

    /// In the tile painter, through points in voxels.
    void stroke(const std::vector<Vec2>& points, Qt::MouseButton button = Qt::LeftButton) {
        auto* canvas = m_editor->find<PaintCanvas>("canvas");
        QWindow* window = canvas->window()->windowHandle();
        QVERIFY(QTest::qWaitForWindowExposed(window));
        const auto pixelOf = [&](const Vec2& point) {
            return canvas->mapTo(canvas->window(), canvas->pixelOf(point).toPoint());
        };
        QTest::mousePress(window, button, {}, pixelOf(points.front()));
        for (const Vec2& point : points) {
            QTest::mouseMove(window, pixelOf(point));
        }
        QTest::mouseRelease(window, button, {}, pixelOf(points.back()));
    }

    void chooseEntry(const QString& label) {
        QCoreApplication::processEvents();
        auto* list = m_editor->find<QListWidget>("setEntries");
        const QListWidgetItem* item = list->findItems(label, {}).at(0);
        list->scrollToItem(item);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
    }

    void startWith(const char* command) {
        m_editor->answerFileDialog(at("art/mine.tileset"));
        m_editor->run(command);
    }

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        must(makeFolder(at("art")));
        m_editor = std::make_unique<Editor>();
        m_editor->key(Qt::Key_F3);
    }
    void cleanup() { m_editor.reset(); }

    void aPaintedCurveIsLaidRacedAndExportedWhole() {
        Editor& editor = *m_editor;
        startWith("newTile");
        press("Road");
        press("Arc");
        stroke({{33, 67}, {50, 50}, {67, 35}});
        VERIFY_CONTAINS(editor.find<QLabel>("finding")->text().toStdString(),
                        "road, 46 wide, open to the south and east");
        COMPARE_NEAR(own("tile")->found->radius, 34, 1);
        QVERIFY(must(readVox(must(readFile(at("art/tile.vox"))))) == voxelsOf("tile"));
        press("Close");

        // Painting it has not changed what the brush lays.
        editor.plan().frame({Vec3{0}, {12 * cellSize, 0, 9 * cellSize}});
        editor.run("road");
        editor.drag({middleOf(2, 4), middleOf(2, 2), middleOf(4, 2)});
        QCOMPARE(tileAt(editor.track(), {2, 2}), "curve");
        editor.run("undo");
        chooseEntry("New tile");
        press("Make It the Brush's Plain Piece");
        editor.run("road");
        editor.drag({middleOf(2, 2), middleOf(9, 2), middleOf(9, 6), middleOf(2, 6), middleOf(2, 2)});
        QCOMPARE(tileAt(editor.track(), {2, 2}), "tile");
        QCOMPARE(tileAt(editor.track(), {9, 6}), "tile@180");

        must(writeFile(at("art/statue.vox"), writeVox(blockOf({5, 12, 5}, 0xAA0000))));
        must(writeFile(at("art/van.vox"), writeVox(blockOf({20, 9, 10}, 0x00AA00))));
        editor.whenDialogOpens([](QWidget* dialog) {
            auto* use = dialog->findChild<QComboBox*>("use");
            if (use != nullptr) {
                qobject_cast<QDialog*>(dialog)->accept();
            }
            return use != nullptr;
        });
        m_editor->drop({at("art/statue.vox"), at("art/van.vox")});
        press("Give It to All Four Cars");
        chooseEntry("statue");
        editor.click(middleOf(5, 4));
        QCOMPARE(editor.track().props.begin()->model.name, "statue");
        QCOMPARE(editor.document().problems().size(), 0U);

        editor.run("race");
        QVERIFY(editor.page().workspace().isPlaying());
        editor.key(Qt::Key_Escape);
        Level level = editor.document().baked().level;
        level.name = "loop"; // Once it is saved.
        QCOMPARE(level.carArt.bodies[3], editor.document().assets().findCar({"mine", "van"})->mesh);
        const std::uint64_t hash = cleanRaceHash(level);

        editor.answerFileDialog(at("loop.track"));
        editor.run("save");
        editor.whenDialogOpens([this](QWidget* dialog) {
            auto* folder = dialog->findChild<QLineEdit*>("folder");
            if (folder != nullptr) {
                folder->setText(at("packs"));
                QTest::keyClick(folder, Qt::Key_Return);
            }
            return folder != nullptr;
        });
        editor.run("exportAs");
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(at("packs")).entryList({"*.zip"}).isEmpty(), 60'000);
        m_editor.reset();

        QVERIFY(QDir(at("art")).removeRecursively());
        for (const QFileInfo& pack : QDir(at("packs")).entryInfoList({"*.zip", "*.romfs"})) {
            const Level packed = must(loadPackLevels(pack.filePath())).front();
            QVERIFY(writeLevel(packed) == writeLevel(level));
            QCOMPARE(cleanRaceHash(packed), hash);
        }
    }

    void everyPainterToolPaintsAndIsUndone() {
        Editor& editor = *m_editor;
        startWith("newTile");
        const VoxelModel blank = voxelsOf("tile");
        const auto height = [&](int x, int z) { return voxelsOf("tile").heightAt(x, z) - 8; };
        const auto top = [&](int x, int z) {
            return voxelsOf("tile").palette[voxelsOf("tile").at({x, height(x, z) + 7, z})];
        };

        press("Wall");
        press("East and west");
        stroke({{4, 4}, {4, 10}, {12, 10}});
        QVERIFY(height(4, 7) == 6 && height(8, 10) == 6 && height(63, 7) == 6 && height(8, 6) == 1);
        press("East and west");
        press("Line");
        stroke({{20, 20}, {20, 30}, {30, 20}});
        QVERIFY(height(25, 20) == 6 && height(20, 28) == 1);
        press("Rectangle");
        editor.type("Height", "3");
        stroke({{40.5, 40.5}, {44.5, 42.5}});
        QVERIFY(height(40, 40) == 3 && height(44, 42) == 3 && height(45, 42) == 1);
        const Colour brick = top(40, 40);
        press("Marking");
        press("Set height");
        press("Fill");
        stroke({{42.5, 41.5}});
        QVERIFY(height(44, 42) == 3 && top(44, 42) != brick && top(25, 20) == brick);

        stroke({{25.5, 20.5}}, Qt::RightButton);
        press("Rectangle");
        press("One slice");
        editor.type("Slice", "12");
        stroke({{50.5, 50.5}, {52.5, 52.5}});
        QVERIFY(height(51, 51) == 12 && top(51, 51) == brick && !voxelsOf("tile").filled({51, 15, 51}));
        press("Erase");
        stroke({{51.5, 51.5}});
        QVERIFY(height(51, 51) == 1 && height(50, 50) == 12);

        const QByteArray finished = must(readFile(at("art/tile.vox")));
        for (int step = 0; step < 6; ++step) {
            press("Undo");
        }
        QVERIFY(voxelsOf("tile") == blank);
        for (int step = 0; step < 6; ++step) {
            press("Redo");
        }
        QCOMPARE(must(readFile(at("art/tile.vox"))), finished);
    }

    void placedCopiesAndTheirCollisionFollowThePainter() {
        Editor& editor = *m_editor;
        editor.load(loopTrack());
        editor.chooseTile("Straight");
        startWith("paintTile");
        QCOMPARE(own("straight")->carried.lights.size(), 2U);
        editor.run("swapSet");
        QCOMPARE(editor.track().tiles.refOf(editor.track().tiles.at({9, 4})).set, "mine");
        QCOMPARE(editor.track().tiles.refOf(editor.track().tiles.at({9, 2})).set, "city");
        must(editor.document().saveAs(at("loop.track")));

        const auto groundAt = [&](const Vec3& place) {
            return 20 - castRay(editor.document().baked().level, place + up * 20.0, -up, 40).distance;
        };
        press("Wall");
        press("Rectangle");
        stroke({{30.5, 30.5}, {37.5, 37.5}});
        COMPARE_NEAR(groundAt(middleOf(9, 4)), 6, 1e-6);
        COMPARE_NEAR(groundAt(middleOf(4, 6)), 6, 1e-6);
        QVERIFY(!editor.window.isWindowModified());
        editor.run("undo");
        COMPARE_NEAR(groundAt(middleOf(9, 4)), 0, 1e-6);
        QVERIFY(!editor.window.isWindowModified());
        editor.run("undo");
        QVERIFY(editor.window.isWindowModified());
    }

    void thePainterLeavesAnotherProgramsFileAlone() {
        // A chunk that the painter would not write back.
        QByteArray original = writeVox(blockOf({68, 3, 68}, 0x336699)) + QByteArray("NOTE\0\0\0\0\0\0\0\0", 12);
        qToLittleEndian(static_cast<qint32>(original.size() - 20), original.data() + 16);
        must(writeFile(at("art/yard.vox"), original));
        m_editor->answerFileDialog(at("art/mine.tileset"));
        m_editor->drop({at("art/yard.vox")});
        m_editor->clickButton("paintTile");
        stroke({{5.5, 5.5}});
        QCOMPARE(must(readFile(at("art/yard.vox"))), original);
        QCOMPARE(must(loadTileSet(at("art/mine.tileset"))).tiles.at(0).model, "yard-2.vox");

        const QString latest = at("art/yard-2.vox");
        stroke({{12.5, 9.5}});
        must(writeFile(latest, original));
        m_editor->run("undo");
        QCOMPARE(must(readFile(latest)), original);
        VERIFY_CONTAINS(m_editor->find<QLabel>("painterHint")->text().toStdString(), "changed by another program");
    }

    void thePanelEditsAllThatATileHas() {
        Editor& editor = *m_editor;
        must(writeFile(at("art/yard.vox"), writeVox(blockOf({68, 9, 68}, 0x336699))));
        startWith("newSet");
        m_editor->drop({at("art/yard.vox")});
        editor.type("Name", "Back <yard>");
        editor.type("Road height", "9 u");
        press("Opens to the north");
        press("Opens to the south");
        editor.chooseNext("Surface");
        editor.type("Collision layer", "6");
        editor.type("Collision mask", "5");
        for (const char* button : {"Add a Ramp", "Add a Light", "Add Water", "Add a Marker"}) {
            press(button);
        }
        editor.type("Length", "30 u");
        editor.type("Red", "12");
        const TileKind& kind = *own("yard");
        QCOMPARE(kind.label, "Back <yard>");
        QCOMPARE(describe(kind), "feature, 46 wide, open to the south and north");
        const Contents& contents = kind.contents();
        QVERIFY(contents.solids.at(0).surface == Surface::Grass && contents.solids[0].filter == CollisionFilter(6, 5));
        QVERIFY(contents.ramps.at(0).length == 30 && contents.lights.at(0).colour.red == 12);
        QVERIFY(contents.volumes.size() == 1 && contents.markers.size() == 1);

        const QByteArray before = must(readFile(at("art/mine.tileset")));
        editor.type("Road height", "40 u");
        VERIFY_CONTAINS(editor.hint().toStdString(), "only 9 high");
        editor.chooseNext("Kind");
        press("Remove Ramp 1");
        QVERIFY(own("yard")->role == TileRole::Park && own("yard")->carried.ramps.empty());
        editor.run("undo");
        editor.run("undo");
        QCOMPARE(must(readFile(at("art/mine.tileset"))), before);
    }

    void aModelSavedAgainReloadsLive() {
        must(writeFile(at("art/yard.vox"), writeVox(blockOf({68, 3, 68}, 0x336699))));
        startWith("newSet");
        m_editor->drop({at("art/yard.vox")});
        m_editor->document().apply("Place", paintTiles(m_editor->track(), m_editor->document().assets(),
                                                       {"mine", "yard"}, 0, std::array{Cell{1, 1}}));
        const auto isMissing = [&] {
            return std::ranges::count(m_editor->document().problems(), "missing-tile", &Problem::rule) > 0;
        };

        must(writeFile(at("art/yard.vox"), writeVox(blockOf({68, 7, 68}, 0x996633))));
        QTRY_COMPARE_WITH_TIMEOUT(voxelsOf("yard").size().y, 7, 30'000);
        QVERIFY(QFile::remove(at("art/yard.vox")));
        QTRY_VERIFY_WITH_TIMEOUT(isMissing(), 30'000);
        VERIFY_CONTAINS(m_editor->notice("art").toStdString(), "yard.vox: cannot read it");
        must(writeFile(at("art/yard.vox"), writeVox(blockOf({68, 2, 68}, 0x996633))));
        QTRY_VERIFY_WITH_TIMEOUT(!isMissing(), 30'000);
    }

    void theFileMenuGoesToTiledAndBack() {
        Editor& editor = *m_editor;
        editor.load(loopTrack());
        editor.answerFileDialog(at("loop.tmj"));
        editor.run("writeTiled");
        QVERIFY(QFile::exists(at("loop.tiles.png")));
        QByteArray map = must(readFile(at("loop.tmj")));
        must(writeFile(at("loop.tmj"), map.replace("\"data\":[0,0,", "\"data\":[1,999,")));
        QString listed;
        editor.answerFileDialog(at("loop.tmj"));
        editor.answerMessage("OK", &listed);
        editor.run("readTiled");
        VERIFY_CONTAINS(listed.toStdString(), "1 of the tiles");
        QCOMPARE(tileAt(editor.track(), {0, 0}), "straight");
        editor.run("undo");
        QVERIFY(editor.track() == loopTrack());
    }
};

CHICANE_TEST(widgets_art_test, ArtTest, QApplication)
#include "art_test.moc"
