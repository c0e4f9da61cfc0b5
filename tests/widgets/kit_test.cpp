#include "formats/io/zip_archive.h"
#include "formats/track/tile_set_file.h"
#include "tests/support/foreign_map.h"
#include "tests/support/made_gltf.h"
#include "tests/support/made_kit.h"
#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

using namespace chicane;
using namespace chicane::test;

class KitTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;
    std::unique_ptr<QTemporaryDir> m_folder;

    QString at(const QString& name) const { return m_folder->filePath(name); }
    std::string nameAt(const Cell& cell) const {
        return tileAt(m_editor->track(), cell).substr(0, tileAt(m_editor->track(), cell).find('@'));
    }

    static void clickItem(QListWidget* list, const QString& start) {
        const QListWidgetItem* item = list->findItems(start, Qt::MatchStartsWith).at(0);
        list->scrollToItem(item);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
    }

    /// Works the dialog that has a list of this name, and then accepts it.
    void answerDialog(const QString& list, const std::function<void(QWidget&, QListWidget*)>& work) {
        m_editor->whenDialogOpens([=](QWidget* dialog) {
            auto* items = dialog->findChild<QListWidget*>(list);
            if (items != nullptr) {
                work(*dialog, items);
                qobject_cast<QDialog*>(dialog)->accept();
            }
            return items != nullptr;
        });
    }

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        m_editor = std::make_unique<Editor>();
        m_editor->key(Qt::Key_F3);
        must(m_editor->document().saveAs(at("a.track")));
        m_editor->plan().frame({Vec3{0}, {12 * cellSize, 0, 9 * cellSize}});
    }
    void cleanup() { m_editor.reset(); }

    void oneDropAndOneStrokeGiveACircuit() {
        Editor& editor = *m_editor;
        writeMadeKit(at("download"));
        NamedFiles files;
        for (const QFileInfo& file : QDir(at("download")).entryInfoList(QDir::Files)) {
            files.push_back({"Models/" + file.fileName(), must(readFile(file.filePath()))});
        }
        must(writeFile(at("roads.zip"), must(writeZip(files))));
        answerDialog("pieces", [&](QWidget& dialog, QListWidget* pieces) {
            QCOMPARE(pieces->count(), 11);
            VERIFY_CONTAINS(dialog.findChild<QLabel*>("summary")->text().toStdString(), "Road: 8");
            QVERIFY(!QFile::exists(at("roads")) && !QFile::exists(at("roads.tileset")));
            clickItem(pieces, "lawn");
            VERIFY_CONTAINS(dialog.findChild<QLabel*>("pieceNote")->text().toStdString(),
                            "no kerb to mark a road. If it has one, click on it.");
            clickItem(pieces, "bench");
            QTest::keyClick(dialog.findChild<QComboBox*>("use"), Qt::Key_End);
        });
        editor.drop({at("roads.zip")});
        QVERIFY(must(loadTileSet(at("roads.tileset"))).props.empty());
        QVERIFY(QFile::exists(at("roads/Models/straight.obj")) && !QFile::exists(at("roads/Models/bench.obj")));

        QCoreApplication::processEvents();
        editor.clickButton("wideCorners");
        editor.drag({middleOf(2, 2), middleOf(9, 2), middleOf(9, 6), middleOf(2, 6), middleOf(2, 2)});
        QCOMPARE(nameAt({5, 6}), "straight");
        QCOMPARE(nameAt({8, 5}), "corner-wide");
        QVERIFY(check(editor.document().baked()).empty());
        cleanRaceHash(editor.document().baked().level);

        editor.chooseTile("garage-straight");
        editor.click(middleOf(5, 6));
        QCOMPARE(nameAt({5, 6}), "garage-straight");
        QVERIFY(editor.document().baked().openEnds.empty());
        editor.run("select");
        editor.click(middleOf(8, 5));
        QCOMPARE(editor.document().selection().cells.size(), 4U);
        editor.key(Qt::Key_Delete);
        QCOMPARE(nameAt({9, 6}), "");
        editor.run("undo");
        QCOMPARE(nameAt({9, 6}), "corner-wide");
    }

    void aRoadIsClickedOn() {
        writeMadeKit(at("kit"));
        must(writeFile(at("kit/kit.mtl"),
                       "newmtl road\nKd 0 0.1 0.9\nnewmtl kerb\nKd 1 1 1\nnewmtl grass\nKd 0 0.4 0\nnewmtl red\n"));
        answerDialog("pieces", [](QWidget&, QListWidget*) {});
        m_editor->drop({at("kit")});
        const auto lane = [&] { return m_editor->document().assets().find({"kit", "painted-lane"}); };
        QVERIFY(!lane()->hasRoad());
        QCoreApplication::processEvents();
        clickItem(m_editor->find<QListWidget>("setEntries"), "painted-lane");
        QCoreApplication::processEvents();
        QTest::mouseClick(m_editor->find<QLabel>("notePicture"), Qt::LeftButton);
        QCOMPARE(lane()->openings.count(), 2);
        m_editor->run("undo");
        QVERIFY(!lane()->hasRoad());
    }

    void the3dViewCutsOutAndBlends() {
        // Unlit, so that its colours are exact. Its quarters are red, clear, half blue, and red.
        MadeGltf made;
        made.embedPicture({0xFFFF0000, 0x00000000, 0x800000FF, 0xFFFF0000});
        made.material().update(R"({"alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}}})"_json);
        must(writeFile(at("sheet.glb"), made.glb()));
        must(writeFile(at("a.tileset"), R"({"format": "chicane-tileset", "version": 1,
            "props": [{"name": "sheet", "model": "sheet.glb", "scale": 200}]})"));
        Editor& editor = *m_editor;
        Track track = withMainTileSet(Track{.tiles = TileMap({8, 8})}, at("a.tileset"));
        Prop sheet{.id = "p", .position = {272, 4, 272}};
        sheet.model = {"a", "sheet"};
        track.props.put(sheet);
        editor.load(track);
        editor.key(Qt::Key_F4);
        const QImage picture = editor.settledPicture();
        const Camera camera =
            editor.viewport().orbit().camera(editor.viewport().size(), editor.document().shown().level.ground);
        const auto seenAt = [&](double x, double z) {
            return picture.pixelColor(camera.toPixels(sheet.position + Vec3{x, 0, z}).value_or(QPointF{}).toPoint());
        };
        const QColor grass = seenAt(50, -50);
        QVERIFY(grass.green() > grass.red() + 20 && grass.green() > grass.blue() + 20);
        COMPARE_NEAR(seenAt(-50, -50).red(), 255, 3);
        COMPARE_NEAR(seenAt(-50, -50).green(), 0, 3);
        COMPARE_NEAR(seenAt(-50, 50).blue(), (255 + grass.blue()) / 2.0, 8);
    }

    void aForeignMapIsMatchedOnce() {
        writeForeignMap(m_folder->path());
        answerDialog("theirs", [](QWidget& dialog, QListWidget* theirs) {
            QCOMPARE(theirs->currentItem()->text(), "48 cells");
            clickItem(dialog.findChild<QListWidget*>("ours"), "Park");
        });
        // The second time, nothing is asked.
        for (int time = 0; time < 2; ++time) {
            m_editor->load({});
            m_editor->answerFileDialog(at("map.tmx"));

            m_editor->run("readTiled");
            QCOMPARE(nameAt({0, 0}), "park");
            QCOMPARE(nameAt({1, 1}), "curve");
        }
    }
};

CHICANE_TEST(widgets_kit_test, KitTest, QApplication)
#include "kit_test.moc"
