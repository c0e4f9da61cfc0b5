#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "formats/io/files.h"
#include "formats/packs/pack_reader.h"
#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/panels/minimap.h"

#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QSemaphore>

using namespace chicane;
using namespace chicane::test;

/// Getting about the editor: keys, search, layout, views, driving and exporting.
class HabitsTest : public QObject {
    Q_OBJECT

    static void drop(Editor& editor, const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(editor.window.windowHandle(), &enter);
        QCoreApplication::sendEvent(editor.window.windowHandle(), &drop);
    }

private Q_SLOTS:
    void everyKeyIsInTheManualAndHasOneCommand() {
        Editor editor;
        const QString manual = must(readFile(CHICANE_SOURCE_DIR "/docs/keys.md"));
        std::set<QKeySequence> seen;
        for (const CommandSet::Command& command : editor.page().commands().all()) {
            for (const QKeySequence& key : command.spec.keys) {
                QVERIFY2(manual.contains('`' + key.toString() + '`') && seen.insert(key).second,
                         qPrintable(key.toString()));
            }
        }
        QVERIFY(seen.size() > 70);
    }

    void aCommandIsFoundByAFewLetters() {
        Editor editor;
        editor.load(loopTrack());
        editor.whenDialogOpens([](QWidget* dialog) {
            QTest::keyClicks(dialog->findChild<QWidget*>("search"), "route rev");
            QTest::keyClick(dialog->findChild<QWidget*>("search"), Qt::Key_Return);
            return true;
        });
        editor.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(tileAt(editor.track(), {5, 2}), "start@270");
    }

    void keysLayoutAndRecentFilesAreRemembered() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("R&D.track");
        {
            Editor editor(folder.path());
            QString outcome;
            editor.whenDialogOpens([&](QWidget* dialog) {
                QTest::keyClicks(dialog->findChild<QWidget*>("search"), "turn right");
                QTest::keyClick(dialog->findChild<QWidget*>("key"), Qt::Key_J);
                outcome = dialog->findChild<QLabel*>("outcome")->text();
                return dialog->close();
            });
            editor.key(Qt::Key_F1, Qt::ShiftModifier);
            QVERIFY2(outcome.contains("taken from Tools › Ramp"), qPrintable(outcome));
            editor.run("panelMinimap");
            editor.key(Qt::Key_F3);
            editor.window.resize(1200, 700);
            editor.click(middleOf(33, 33));
            must(editor.document().saveAs(path));
            editor.key(Qt::Key_Tab);
            QVERIFY(!editor.window.findChild<QWidget*>("inspector")->isVisible());
            QVERIFY(editor.window.close());
        }
        Editor editor(folder.path());
        QCOMPARE(editor.window.size(), QSize(1200, 700));
        QVERIFY(editor.window.findChild<QWidget*>("inspector")->isVisible());
        QVERIFY(!editor.window.findChild<QWidget*>("minimap")->isVisible() && !editor.viewport().isVisible());
        editor.key(Qt::Key_B);
        editor.key(Qt::Key_J);
        QCOMPARE(editor.tools().brush().pose.quarterTurns, 3);
        QVERIFY(editor.hint().contains("J and Shift+Z turn it"));

        auto* recent = editor.window.findChild<QMenu*>("recent");
        Q_EMIT recent->aboutToShow();
        QVERIFY(recent->actions().front()->text().startsWith("R&&D.track"));
        recent->actions().front()->trigger();
        QTRY_COMPARE(editor.document().path(), path);
    }

    void tabAndArrowsStayWithAFieldThatIsBeingTypedIn() {
        Editor editor;
        editor.find<QLineEdit>("Name")->setFocus();
        editor.key(Qt::Key_Tab);
        QCOMPARE(QApplication::focusWidget()->objectName(), "Mode");
        editor.key(Qt::Key_Down);
        QCOMPARE(editor.track().race.mode, RaceMode::Sprint);
    }

    void droppedFilesAreOpened() {
        const QTemporaryDir folder;
        Editor editor;
        drop(editor, samplePath("two-ways"));
        QTRY_COMPARE(editor.track().name, "Two Ways");
        must(saveStamp(stampOf(loopTrack(), {}, selectionOfAll(loopTrack())), folder.filePath("loop.stamp")));
        drop(editor, folder.filePath("loop.stamp"));
        QTRY_VERIFY(editor.tools().isCurrent("stamp"));
    }

    void theViewsAreMovedAsInOtherEditors() {
        Editor editor;
        editor.load(sample("two-ways").track);
        editor.key(Qt::Key_0, Qt::ControlModifier);
        COMPARE_NEAR(editor.plan().projection().zoom, 1, 1e-12);
        editor.document().select(Selection::of({Category::Ramp, "9ltirb"}));
        editor.key(Qt::Key_Period);
        COMPARE_NEAR(editor.plan().projection().centre, Vec3(170, 0, 566), 1e-9);

        auto* minimap = editor.find<Minimap>("minimap");
        QTRY_VERIFY(minimap->projection().zoom > 0.05 && minimap->projection().zoom < 1);
        QTest::mouseClick(minimap, Qt::LeftButton, {}, minimap->projection().pixelOf(middleOf(12, 3)).toPoint());
        COMPARE_NEAR(editor.plan().projection().centre, middleOf(12, 3), 1 / minimap->projection().zoom);

        const Orbit& orbit = editor.viewport().orbit();
        QWindow* window = editor.window.windowHandle();
        const QPoint middle = editor.viewport().mapTo(&editor.window, editor.viewport().rect().center());
        for (const Qt::KeyboardModifiers modifiers :
             {Qt::KeyboardModifiers{}, Qt::KeyboardModifiers{Qt::AltModifier}}) {
            const Orbit before = orbit;
            QTest::mousePress(window, Qt::RightButton, modifiers, middle);
            QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, modifiers, middle + QPoint{60, 10});
            QTest::mouseRelease(window, Qt::RightButton, modifiers, middle + QPoint{60, 10});
            QVERIFY(orbit.headingDegrees < before.headingDegrees - 10);
            COMPARE_NEAR(modifiers ? orbit.target : orbit.eye(), modifiers ? before.target : before.eye(), 1e-6);
        }
        const Orbit before = orbit;
        QTest::mousePress(window, Qt::RightButton, {}, middle);
        QTest::keyPress(window, Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(glm::dot(orbit.eye() - before.eye(), before.forward()) > 30, 60'000);
        QTest::keyRelease(window, Qt::Key_W);
        QTest::mouseRelease(window, Qt::RightButton, {}, middle);
        QVERIFY(editor.tools().isCurrent("road"));
    }

    void shiftF5DrivesFromTheCursor() {
        Editor editor;
        editor.load(loopTrack());
        editor.hover(middleOf(6, 6));
        editor.key(Qt::Key_F5, Qt::ShiftModifier);
        const Body& body = editor.game().session().player().car.body;
        COMPARE_NEAR(flat(body.position), middleOf(6, 6), 2);
        COMPARE_NEAR(body.forward(), Vec3(-1, 0, 0), 1e-9);
        editor.key(Qt::Key_Escape);
        QVERIFY(editor.track() == loopTrack());
    }

    void ctrlERepeatsTheExportOrNamesWhatStopsIt() {
        const QTemporaryDir folder;
        const QString pack = folder.filePath("elsewhere/a.zip");
        must(saveTrack(roadTrack({{{2, 2}, {9, 2}}}, 300), folder.filePath("a.track")));
        Editor editor;
        editor.window.open(folder.filePath("a.track"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        editor.find<QLineEdit>("folder")->setText(folder.filePath("elsewhere"));
        QTest::mouseClick(editor.find<QPushButton>("export"), Qt::LeftButton);
        QApplication::activeModalWidget()->close();

        editor.window.open(folder.filePath("a.track"));
        editor.type("Name", "Again");
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(editor.notice("export").startsWith("Exported"));
        QCOMPARE(must(loadPackLevels(pack)).front().name, "Again");

        editor.document().apply("Widen", roadTrack({{{2, 65}, {10, 65}, {10, 2}, {20, 2}, {20, 65}, {30, 65}},
                                                    {{10, 65}, {10, 128}, {20, 128}, {20, 65}}},
                                                   140));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY2(editor.notice("export").contains("cell 10, 120") && editor.notice("export").contains("7423"),
                 qPrintable(editor.notice("export")));
        QCOMPARE(must(loadPackLevels(pack)).front().name, "Again");

        must(editor.document().saveAs(folder.filePath("b.track")));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(editor.find<QLineEdit>("packName")->text(), "b");
    }

    void longWorkShowsProgressAndCanBeCancelled() {
        Editor editor;
        QSemaphore cancelPressed;
        editor.whenDialogOpens([&](QWidget* dialog) {
            QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
            cancelPressed.release();
            return dialog->findChild<QProgressBar*>()->isVisible();
        });
        const bool accepted = editor.document().perform("Wait", [&](const Baked&, Random&) -> Result<Track> {
            cancelPressed.tryAcquire(1, 60'000);
            return loopTrack();
        });
        QVERIFY(!accepted && editor.track() == Track{} && !editor.hint().contains("cancel"));
    }

    void aLargeEditIsShownAtOnceAndCheckedLater() {
        Editor editor;
        editor.load(roadTrack({{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}}}, 200));
        editor.chooseTile("Park");
        editor.key(Qt::Key_F);
        editor.click(middleOf(5, 7));
        QVERIFY(editor.track().tiles.count() > 39'000 && editor.document().isChecking());
        editor.key(Qt::Key_E);
        editor.click(middleOf(9, 4));
        QTRY_VERIFY_WITH_TIMEOUT(!editor.document().isChecking(), 60'000);
        QVERIFY(editor.document().baked().isWhole() && hasErrors(editor.document().problems()));
        QVERIFY(editor.document().problems() == check(baked(editor.track())));

        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_Y, Qt::ControlModifier);
        editor.key(Qt::Key_F5);
        QCOMPARE(editor.game().session().level().all(&Contents::solids).size(),
                 static_cast<std::size_t>(editor.track().tiles.count()));
    }
};

CHICANE_TEST(widgets_habits_test, HabitsTest, QApplication)
#include "habits_test.moc"
