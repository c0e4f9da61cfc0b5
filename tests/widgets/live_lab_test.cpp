#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "formats/io/files.h"
#include "formats/replay/replay_file.h"
#include "tests/support/hand_built.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/commands/lab_bench.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>
#include <QTreeWidget>

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr int patience = 60'000;

QString labelsOf(const Editor& editor) {
    QString all;
    for (const Overlay::Label& label : editor.tools().overlay(editor.track().size().bounds()).labels) {
        all += label.text + "\n";
    }
    return all;
}

/// Full throttle, without waiting for the clock.
void drive(Editor& editor, double seconds) {
    editor.game().pressKey(Qt::Key_W);
    for (int frame = 0; frame < seconds * 10 && editor.game().phase() == Game::Phase::Racing; ++frame) {
        editor.game().advance(0.1);
    }
}

} // namespace

class LabWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLapFollowsEditsAndARampShowsItsJumpWhileDragged() {
        Editor editor;
        editor.run("liveLab");
        const LiveLab& lab = editor.page().labBench().lab();
        editor.load(loopTrack());
        QTRY_VERIFY_WITH_TIMEOUT(!lab.isQuickRunStale(), patience);
        const QLabel* lapTime = editor.find<QLabel>("lapTime");
        QVERIFY(lapTime->text().startsWith("Lap 0:") && !lapTime->text().contains(" s"));

        editor.document().apply("Slow", setCar(editor.track(), {.spec = {.topSpeed = 50}}));
        QVERIFY(lab.isQuickRunStale() && !lapTime->isEnabled());
        QTRY_VERIFY_WITH_TIMEOUT(lapTime->isEnabled() && lapTime->text().contains("  +"), patience);

        editor.key(Qt::Key_J);
        editor.click(middleOf(7, 6));
        editor.press(middleOf(7, 6) - Vec3{12, 0, 0});
        editor.hover(middleOf(6, 6) - Vec3{12, 0, 0});
        QTRY_VERIFY_WITH_TIMEOUT(!lab.isQuickRunStale() && !lab.quickRun().jumps.empty(), patience);
        COMPARE_NEAR(lab.quickRun().jumps[0].ramp.placement.position, middleOf(6, 6), 3);
        QVERIFY2(labelsOf(editor).contains("needs 12 to"), qPrintable(labelsOf(editor)));
        editor.release();

        editor.run("liveLab");
        QVERIFY(lapTime->text().isEmpty() && !labelsOf(editor).contains("needs "));
    }

    void aShortcutIsWatchedAndGatedFromThePanel() {
        Track track = roadTrack({{{2, 2}, {16, 2}, {16, 6}, {12, 6}, {12, 16}, {10, 16}, {10, 6}, {2, 6}, {2, 2}}});
        const Corners gates{{9, 2}, {15, 2}, {16, 4}, {13, 6}, {12, 8}, {10, 8}, {8, 6}, {3, 6}, {2, 4}, {3, 2}};
        for (std::size_t index = 0; index < gates.size(); ++index) {
            track.waypoints.put({std::to_string(index),
                                 gates[index].centre(),
                                 roadWidth,
                                 {std::to_string((index + 1) % gates.size())}});
        }
        Editor editor;
        editor.run("liveLab");
        const LiveLab& lab = editor.page().labBench().lab();
        editor.load(track);
        editor.key(Qt::Key_F10);
        QTRY_VERIFY_WITH_TIMEOUT(!lab.isFullRunStale(), patience);
        QListWidget* findings = editor.find<QListWidget>("findings");
        findings->setCurrentRow(findings->count() - 1);
        QVERIFY(findings->currentItem()->text().startsWith("Cutting across") && labelsOf(editor).contains("saves "));

        auto* chart = editor.find<LapChart>("lapChart");
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->rect().center());
        COMPARE_NEAR(editor.plan().projection().centre, flat(chart->sampleAtCursor()->position), 1e-6);

        QPushButton* fix = editor.find<QPushButton>("fixFinding");
        editor.find<QPushButton>("watchFinding")->click();
        QCoreApplication::processEvents();
        QTRY_VERIFY(editor.find<QSlider>("timeline")->value() > 10);
        fix->click();
        QCOMPARE(editor.track().waypoints.size(), gates.size() + 1);
        QVERIFY(fix->isHidden() && findings->item(findings->count() - 1)->text().contains("stale"));

        editor.run("undo");
        editor.key(Qt::Key_F10);
        QTRY_VERIFY_WITH_TIMEOUT(!lab.isFullRunStale(), patience);
        findings->setCurrentRow(findings->count() - 1);
        editor.find<QPushButton>("wallFinding")->click();
        QCOMPARE(editor.track().walls.size(), 1U);
    }

    void aJumpThatFallsShortIsAmongTheProblemsUntilItIsFixed() {
        Track track = withTile(roadTrack({{{2, 2}, {14, 2}, {14, 8}}}), {9, 2}, "river-jump", 1);
        track.car.spec.acceleration = 8;
        Editor editor;
        editor.run("liveLab");
        editor.load(track);
        const auto* list = editor.find<QTreeWidget>("problems");
        QTRY_VERIFY_WITH_TIMEOUT(list->topLevelItemCount() > 1, patience);
        VERIFY_CONTAINS(list->topLevelItem(0)->text(0).toStdString(), "cars do not make the jump");
        VERIFY_CONTAINS(list->topLevelItem(1)->text(0).toStdString(), "This jump cannot be made");
        editor.run("mend");
        QCOMPARE(editor.track().beams.size(), 1U);
        QCOMPARE(list->topLevelItem(0)->text(1).trimmed(), "stale");
        QTRY_VERIFY_WITH_TIMEOUT(list->topLevelItem(0)->text(0).startsWith("None."), patience);
    }

    void onlyAFinishedTrackIsCalledReadyAndOnlyAWholeRouteHasALap() {
        Editor editor;
        editor.load(loopTrack());
        const auto* list = editor.find<QTreeWidget>("problems");
        const auto firstRow = [&] { return list->topLevelItem(0)->text(0); };
        VERIFY_CONTAINS(firstRow().toStdString(), "no driver has tried");
        editor.run("liveLab");
        QTRY_VERIFY_WITH_TIMEOUT(firstRow().contains("ready to drive"), patience);

        Track flooded = loopTrack();
        flooded.ramps.put({"r", middleOf(8, 6), 270, 24, 30, 0.5});
        flooded = withTile(withTile(withTile(flooded, {7, 6}, "water"), {6, 6}, "water"), {5, 6}, "water");
        editor.document().apply("Flood", Result<Track>(flooded));
        QVERIFY(!firstRow().contains("ready"));
        QTRY_VERIFY_WITH_TIMEOUT(firstRow().startsWith("No driver gets past here"), patience);

        editor.document().apply("Erase", eraseTiles(loopTrack(), *city(), Corners{{2, 4}}));
        QTRY_VERIFY_WITH_TIMEOUT(!editor.page().labBench().lab().isQuickRunStale(), patience);
        QCOMPARE(editor.find<QLabel>("lapTime")->text(), "");
    }

    void aWarningIsDismissedAndRestoredFromTheList() {
        Track track = loopTrack();
        track.walls.put(wallBetween("w", middleOf(6, 6) - Vec3{0, 0, 70}, middleOf(6, 6) + Vec3{0, 0, 24}));
        Editor editor;
        editor.load(track);
        auto* list = editor.find<QTreeWidget>("problems");
        const auto press = [&](int row, const QString& label) {
            QCoreApplication::processEvents();
            const QModelIndex button = list->model()->index(row, 3);
            QCOMPARE(button.data().toString(), label);
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(button).center());
        };
        press(0, "Dismiss");
        QTRY_VERIFY(editor.document().problems().empty());
        QCOMPARE(editor.document().history().undoText(), "Dismiss Warning");
        press(1, "Restore");
        QTRY_COMPARE(editor.document().problems().size(), 1U);
        editor.run("dismissWarning");
        QVERIFY(editor.document().problems().empty());
        editor.run("undo");
        QVERIFY(editor.track() == track);
    }

    void aRunIsTakenOverResumedBeforeAnEditSavedAndRacedAgainst() {
        const QTemporaryDir folder;
        Editor editor;
        editor.run("liveLab");
        editor.load(roadTrack({{{2, 2}, {22, 2}}}));
        editor.key(Qt::Key_F5);
        drive(editor, 2);
        const std::uint32_t tick = editor.game().session().state().tick;
        const std::uint64_t hash = stateHash(editor.game().session().state());
        drive(editor, 20);
        QCOMPARE(editor.game().phase(), Game::Phase::Scoreboard);
        editor.key(Qt::Key_Escape);

        editor.key(Qt::Key_R, Qt::ControlModifier);
        QCoreApplication::processEvents();
        editor.find<QSlider>("timeline")->setValue(static_cast<int>(tick));
        editor.find<QPushButton>("takeOver")->click();
        QCOMPARE(stateHash(editor.game().session().state()), hash);
        QVERIFY(!editor.game().session().hasStarted() && editor.game().programme().ghost != nullptr);
        editor.key(Qt::Key_Escape);

        QCoreApplication::processEvents();
        editor.answerFileDialog(folder.filePath("run"));
        editor.find<QPushButton>("saveReplay")->click();
        const QLabel* note = editor.find<QLabel>("replayNote");
        const auto openIt = [&] {
            editor.answerFileDialog(folder.filePath("run.replay"));
            editor.find<QPushButton>("openReplay")->click();
        };
        openIt();
        QVERIFY(!note->text().contains("another state"));
        editor.document().apply("Ramp", putObject(editor.track(), Ramp{"r", middleOf(19, 2), 90}));
        QVERIFY(note->text().contains("another state"));
        openIt();
        QVERIFY(note->text().contains("another state"));

        editor.find<QPushButton>("resume")->click();
        const Car& car = editor.game().session().player().car;
        COMPARE_NEAR((middleOf(19, 2).x - car.body.position.x) / car.forwardSpeed(), 2, 0.4);
    }

    void aDamagedReplayIsRefusedWithItsPlace() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("run.replay");
        must(saveReplay(lab::recordReplay(baked(loopTrack()).level, {.racers = 1}, std::vector<Inputs>(77)), path));
        QCOMPARE(must(loadReplay(path)).inputs.size(), 77U);
        must(writeFile(path, must(readFile(path)).replace("[77,", "[4000000000,")));
        VERIFY_CONTAINS(errorOf(loadReplay(path)), "inputs[0]: a replay is at most three hours long");
        must(writeFile(path, must(readFile(path))
                                 .replace("[4000000000,", "[77,")
                                 .replace("\"poses\": [", "\"poses\": [[1e300, 0, 0, 0, 0, 0, 1],")));
        VERIFY_CONTAINS(errorOf(loadReplay(path)), "poses[0]: x");
    }
};

CHICANE_TEST(widgets_live_lab_test, LabWindowTest, QApplication)
#include "live_lab_test.moc"
