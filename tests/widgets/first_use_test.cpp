#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/painter/turntable.h"

#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QToolBar>
#include <QToolButton>

using namespace chicane;
using namespace chicane::test;

namespace {

void clickItem(QListWidget* list, const QString& label) {
    const QListWidgetItem* item = list->findItems(label, {}).at(0);
    list->scrollToItem(item);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
}

/// As X11 reports a key of some layout: what it types, and where it is.
void sendKeyAt(QWidget& widget, QEvent::Type type, int key, quint32 keyCode) {
    QKeyEvent event(type, key, {}, keyCode, 0, 0);
    QCoreApplication::sendEvent(&widget, &event);
}

} // namespace

/// What a newcomer meets: the start page, the tools, the units and the keys.
class FirstUseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aVisitToTheStartPageLeavesNoSpareTabAndNoCrampedPanels() {
        const auto widthOfPanels = [](const MainWindow& window) {
            return window.page().findChild<QWidget*>("panelInspector")->width();
        };
        const int usual = widthOfPanels(Editor().window);
        const QTemporaryDir folder;
        Profile profile(folder.path(), folder.path());
        for (const bool makesTrack : {false, true}) {
            MainWindow window(profile);
            window.showStartPage();
            window.show();
            QVERIFY(QTest::qWaitForWindowExposed(&window));
            if (makesTrack) {
                window.page().commands().action("new")->trigger();
                QCOMPARE(window.tabCount(), 1);
                QTRY_COMPARE(widthOfPanels(window), usual);
            }
            window.close();
        }
    }

    void theStartPageOpensSamplesAndRecentTracksAndStartsEachKind() {
        const QTemporaryDir folder;
        Editor editor;
        must(saveTrack(loopTrack(), folder.filePath("mine.track")));
        editor.profile.noteRecentTrack(folder.filePath("mine.track"));
        editor.run("startPage");
        auto* recent = editor.find<QListWidget>("startRecent");
        const qint64 blank = recent->item(0)->icon().cacheKey();
        QTRY_VERIFY_WITH_TIMEOUT(recent->item(0)->icon().cacheKey() != blank, 60'000);
        clickItem(recent, "mine");
        QTRY_COMPARE(editor.document().path(), folder.filePath("mine.track"));
        QVERIFY(editor.page().isVisible());

        editor.run("startPage");
        clickItem(editor.find<QListWidget>("startSamples"), "Riverside");
        QTRY_COMPARE(editor.track().name, "Riverside");
        for (const auto& [kind, button] : {std::pair("Circuit", "create"), {"Rally", "startEmpty"}}) {
            editor.run("startPage");
            editor.whenDialogOpens([name = button](QWidget* dialog) {
                dialog->findChild<QPushButton*>(name)->click();
                return true;
            });
            clickItem(editor.find<QListWidget>("startKinds"), kind);
            QVERIFY(editor.page().isVisible());
            QCOMPARE(editor.track().arcRoads.empty(), kind == QString("Rally"));
        }
        QVERIFY(editor.track().terrain && editor.tools().isCurrent("arc-road"));
    }

    void aDrawnCircuitGetsAPitLaneInOneClickAndAnUndoSaysSo() {
        Editor editor;
        editor.clickButton("arc-road");
        editor.clickButton("pitLane");
        QVERIFY(editor.hint().contains("close an arc road first"));
        editor.clickButton("ring");
        const Vec3 middle = editor.plan().projection().centre;
        editor.drag({middle, middle + Vec3{0.4 * editor.plan().projection().visible().size().x, 0, 0}});
        editor.clickButton("pitLane");
        QCOMPARE(editor.track().arcRoads.size(), 2);
        QCOMPARE(errorRules(editor.track()), "");
        const Route& route = *editor.document().baked().level.route;
        QCOMPARE(std::ranges::count(route.edges, true, &RouteEdge::endsLap), 2);
        cleanRaceHash(editor.document().baked().level);
        editor.run("undo");
        QCOMPARE(editor.hint(), "Undone: Add a Pit Lane");
    }

    void everyToolHasAButtonThatFitsASmallWindowWithTabs() {
        Editor editor;
        editor.run("new");
        editor.window.resize(1276, 688);
        QTRY_COMPARE(editor.window.height(), 688);
        const QToolBar* column = editor.find<QToolBar>("tools");
        QTRY_VERIFY(column->sizeHint().height() <= column->height());
        for (const std::unique_ptr<Tool>& tool : editor.tools().tools()) {
            QVERIFY2(!tool->look().worksOn || column->findChild<QToolButton*>(tool->look().id + "Button") != nullptr,
                     qPrintable(tool->look().id));
        }
    }

    void propsAndObjectsAreChosenFromPicturesWithASearch() {
        Editor editor;
        editor.load(loopTrack());
        editor.clickButton("prop");
        auto* palette = editor.find<QListWidget>("objectPalette");
        QTest::keyClicks(editor.find<QLineEdit>("objectSearch"), "BARR");
        QVERIFY(palette->findItems("Cone", {}).at(0)->isHidden());
        clickItem(palette, "Barrel");
        editor.click(middleOf(5, 4));
        QCOMPARE(editor.track().props.begin()->model.name, "barrel");
        editor.type("objectSearch", "boost");
        QCOMPARE(editor.tools().typeInHand(), "boost-pad");
    }

    void fieldsShowMetresAndTakeAnyUnit() {
        Editor editor;
        editor.load(loopTrack());
        const auto shown = [&](const QString& label) {
            QCoreApplication::processEvents();
            return editor.find<QDoubleSpinBox>(label)->text();
        };
        for (const auto& [typed, speed] : {std::pair("120", 100.0),
                                           {"50 u/s", 50},
                                           {"30,5 m/s", 91.5},
                                           {"100mph", 134.11},
                                           {"fast", 134.11},
                                           {"5 m", 134.11},
                                           {"9999", 300},
                                           {"100", 83.33}}) {
            editor.type("Top speed", typed);
            COMPARE_NEAR(editor.track().car.spec.topSpeed, speed, 1e-9);
        }
        QCOMPARE(shown("Top speed"), "100 km/h");
        editor.run("units-imperial");
        QCOMPARE(shown("Top speed"), "62.1 mph");
        // Passing through a field, whose figure is rounded, changes nothing.
        const int steps = editor.document().history().count();
        editor.find<QWidget>("Top speed")->setFocus();
        editor.key(Qt::Key_Return);
        QCOMPARE(editor.document().history().count(), steps);
        editor.run("new");
        QVERIFY(editor.document().units() == Units::Imperial);
    }

    void sentencesChangeTheirUnitsButNotTheirNames() {
        const QString sentence = "Ramp \"3 u\" needs 50 to 100 u/s, 4.5 u up, 3000 u on; 2 u-turns";
        QCOMPARE(inUnits(Units::Metric, sentence),
                 "Ramp \"3 u\" needs 60 to 120 km/h, 1.5 m up, 1.000 km on; 2 u-turns");
        QCOMPARE(inUnits(Units::Game, sentence), sentence);
    }

    void drivingKeysGoByPositionAndCanBeRebound() {
        constexpr quint32 placeOfW = 25;
        constexpr quint32 placeOfI = 31;
        constexpr int cyrillicTse = 0x426;
        Editor editor;
        editor.load(loopTrack());
        const auto throttleWith = [&](int key, quint32 place) {
            editor.key(Qt::Key_F5);
            sendKeyAt(*editor.page().workspace().gameView(), QEvent::KeyPress, key, place);
            const double throttle = editor.game().controls().inputOf({}).throttle;
            editor.key(Qt::Key_Escape);
            return throttle;
        };
        QCOMPARE(throttleWith(cyrillicTse, placeOfW), 1);
        QCOMPARE(throttleWith(Qt::Key_Z, placeOfW), 1);
        editor.whenDialogOpens([&](QWidget* dialog) {
            auto* button = dialog->findChild<QPushButton*>("Accelerate0");
            for (const auto& [key, place] : {std::pair(Qt::Key_I, placeOfI), {Qt::Key_P, 0}}) {
                button->click();
                sendKeyAt(*button, QEvent::KeyPress, key, place);
            }
            return dialog->close();
        });
        editor.run("keys");
        QCOMPARE(throttleWith(Qt::Key_W, placeOfW), 0);
        QCOMPARE(throttleWith(Qt::Key_I, placeOfI), 1);
    }

    void thePaintersPreviewTurns() {
        Turntable table(120);
        table.showMesh(city()->allProps().at(0)->mesh);
        table.show();
        const QImage before = table.grab().toImage();
        QTest::mousePress(&table, Qt::LeftButton, {}, {20, 60});
        QTest::mouseMove(&table, {90, 80});
        QTest::mouseRelease(&table, Qt::LeftButton, {}, {90, 80});
        QVERIFY(table.grab().toImage() != before);
    }

    void soundComesBackAfterItsDeviceIsLost() {
        const QTemporaryDir folder;
        qputenv("SDL_AUDIODRIVER", "disk");
        // SDL takes a file that cannot be written for a device that has been unplugged.
        qputenv("SDL_DISKAUDIOFILE", "/dev/full");
        Speaker speaker;
        qputenv("SDL_DISKAUDIOFILE", folder.filePath("sound").toUtf8());
        QVERIFY(QTest::qWaitFor(
            [&] {
                speaker.play({}, 1);
                return QFileInfo(folder.filePath("sound")).size() > 0;
            },
            30'000));
    }
};

CHICANE_TEST(widgets_first_use_test, FirstUseTest, QApplication)
#include "first_use_test.moc"
