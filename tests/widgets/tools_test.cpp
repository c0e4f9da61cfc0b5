#include "tests/widgets/editor_driver.h"
#include "widgets/gestures/object_marks.h"

#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QTreeWidget>

using namespace chicane;
using namespace chicane::test;

class ToolsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;

    const Beam& beam() const { return *m_editor->track().beams.begin(); }
    const Ramp& ramp() const { return *m_editor->track().ramps.begin(); }
    const Route& route() const { return *m_editor->document().baked().level.route; }

    void drawQuarterCircle() {
        m_editor->key(Qt::Key_C);
        m_editor->drag({middleOf(4, 3), middleOf(4, 3) + Vec3{30, 0, 0}});
        m_editor->click(middleOf(5, 4));
    }

private Q_SLOTS:
    void initTestCase() { m_editor = std::make_unique<Editor>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void init() {
        m_editor->load(loopTrack());
        m_editor->key(Qt::Key_T);
    }

    void aWobblyStrokeStaysInItsRow() {
        const Vec3 nearEdge = middleOf(3, 4) + Vec3{0, 0, 30};
        m_editor->drag({nearEdge, nearEdge + Vec3{100, 0, 9}, nearEdge + Vec3{200, 0, 0}, nearEdge + Vec3{272, 0, 8}});
        QCOMPARE(m_editor->track().tiles.count(), 22 + 5);
    }

    void draggingBackTakesRoadUp() {
        m_editor->drag({middleOf(3, 4), middleOf(8, 4), middleOf(5, 4)});
        QCOMPARE(m_editor->track().tiles.count(), 22 + 3);
    }

    void theTileBrushShowsAGhostAndTurns() {
        Editor& editor = *m_editor;
        m_editor->chooseTile("Diner");
        editor.hover(middleOf(4, 4));
        const QImage ghost = editor.plan().grab().toImage();
        editor.key(Qt::Key_Z);
        QCOMPARE(editor.tools().ghost()->kind->ref.name, "diner");
        QVERIFY(editor.plan().grab().toImage() != ghost);
        editor.click(middleOf(4, 4));
        QCOMPARE(tileAt(editor.track(), {4, 4}), "diner@270");

        m_editor->chooseTile("River jump");
        editor.click(middleOf(9, 4));
        QCOMPARE(tileAt(editor.track(), {9, 4}), "river-jump");
    }

    void aStartFacesAlongTheRouteUntilItIsTurned() {
        m_editor->chooseTile("Start");
        m_editor->click(middleOf(2, 4));
        QCOMPARE(tileAt(m_editor->track(), {2, 4}), "start@180");
        m_editor->key(Qt::Key_Z);
        m_editor->click(middleOf(2, 4));
        QCOMPARE(tileAt(m_editor->track(), {2, 4}), "start");
    }

    void theEraserTakesARampAndLeavesTheRoadUnderIt() {
        m_editor->key(Qt::Key_J);
        m_editor->click(middleOf(7, 2));
        m_editor->key(Qt::Key_E);
        m_editor->click(middleOf(7, 2) + Vec3{10, 0, 0});
        QVERIFY(m_editor->track() == loopTrack());
    }

    void aChainCarriesOnAfterAnUndoAndABranchJoinsALink() {
        Editor& editor = *m_editor;
        editor.load({});
        editor.key(Qt::Key_W);
        for (const Vec3& place : {middleOf(31, 31), middleOf(36, 31), middleOf(33, 33)}) {
            editor.click(place);
        }
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.click(middleOf(36, 36));
        editor.drag({middleOf(31, 31), middleOf(36, 34)}, Qt::ShiftModifier);
        QCOMPARE(route().length, 10 * cellSize);
        QCOMPARE(route().waypoints.at(2).edgesIn.size(), 2U);
    }

    void theEraserBreaksTheRoadAndTheListSaysWhere() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_E);
        editor.click(middleOf(9, 4));
        auto* list = editor.find<QTreeWidget>("problems");
        QVERIFY(list->topLevelItem(0)->text(1).contains("cell 9, 3"));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->topLevelItem(0)).center());
        QTRY_COMPARE(editor.plan().projection().centre, middleOf(9, 3));
    }

    void waypointsArePlacedFromNothing() {
        Editor& editor = *m_editor;
        editor.load({});
        editor.key(Qt::Key_W);
        for (const Vec3& place :
             {middleOf(31, 31), middleOf(36, 31), middleOf(36, 36), middleOf(31, 36), middleOf(31, 31)}) {
            editor.click(place);
        }
        QVERIFY(route().closed && editor.document().problems().empty());
        QCOMPARE(route().length, 20 * cellSize);

        editor.drag({middleOf(34, 31), middleOf(34, 30)});
        QCOMPARE(route().waypoints[1].position, middleOf(34, 30));
        editor.key(Qt::Key_Delete);
        QCOMPARE(route().length, 20 * cellSize);

        editor.drag({middleOf(36, 31), middleOf(31, 36)}, Qt::ShiftModifier);
        QCOMPARE(route().forkCount(), 1);
        editor.drag({middleOf(36, 31), middleOf(31, 36)}, Qt::ShiftModifier);
        QCOMPARE(route().forkCount(), 0);

        editor.drag({middleOf(36, 31), middleOf(38, 33)}, Qt::ShiftModifier);
        editor.click(middleOf(36, 36));
        QCOMPARE(route().forkCount(), 1);
        QVERIFY(editor.document().problems().empty());
    }

    void aRampIsAimedMovedTurnedAndResized() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_J);
        editor.drag({middleOf(4, 4), middleOf(5, 4)});
        QCOMPARE(ramp().headingDegrees, 90.0);
        editor.drag({middleOf(4, 4) + Vec3{12, 0, 0}, middleOf(6, 4) + Vec3{12, 0, 0}});
        QCOMPARE(ramp().position, middleOf(6, 4));
        editor.drag({middleOf(6, 4) + Vec3{24, 0, 0}, middleOf(6, 4) + Vec3{60, 0, 0}});
        COMPARE_NEAR(ramp().length, 60, 1);
        editor.drag({middleOf(6, 4) + Vec3{30, 0, 8.5}, middleOf(6, 4) + Vec3{30, 0, 20}});
        COMPARE_NEAR(ramp().width, 40, 1);
        editor.drag({middleOf(6, 4) + Vec3{82, 0, 0}, middleOf(6, 4) + headingVector(37) * 150.0}, Qt::ControlModifier);
        QCOMPARE(ramp().headingDegrees, 37.0);
        QCOMPARE(editor.document().history().count(), 5);
        editor.key(Qt::Key_Delete);
        QVERIFY(editor.track().ramps.empty());
    }

    void movingARampAwayAndBackLeavesNoStep() {
        m_editor->key(Qt::Key_J);
        m_editor->drag({middleOf(4, 4), middleOf(5, 4)});
        m_editor->drag({middleOf(4, 4) + Vec3{12, 0, 0}, middleOf(7, 5), middleOf(4, 4) + Vec3{12, 0, 0}});
        QCOMPARE(m_editor->document().history().count(), 1);
    }

    void theInspectorEditsWithUnits() {
        Editor& editor = *m_editor;
        editor.type("Name", "Quay <b>");
        QCOMPARE(editor.track().name, "Quay <b>");
        editor.key(Qt::Key_J);
        editor.click(middleOf(4, 4));
        editor.type("Height", "1,5 u");
        QCOMPARE(ramp().height, 1.5);
        QCOMPARE(editor.find<QDoubleSpinBox>("Height")->text(), "0.5 m");
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.find<QDoubleSpinBox>("Height")->value(), 5.0);
    }

    void theInspectorChoosesAndTunesTheCar() {
        Editor& editor = *m_editor;
        QCoreApplication::processEvents();
        editor.chooseOption("Preset", "Muscle");
        editor.type("Top speed", "150 u/s");
        editor.key(Qt::Key_F5);
        const CarSpec driven = editor.game().session().player().spec;
        editor.key(Qt::Key_Escape);
        QCOMPARE(driven.drive, Drive::Rear);
        QCOMPARE(driven.topSpeed, 150.0);
    }

    void decorateIsOneUndoStep() {
        m_editor->window.findChild<QAction*>("decorate")->trigger();
        QVERIFY(m_editor->track().tiles.count() > 60);
        m_editor->key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(m_editor->track() == loopTrack());
    }

    void aPlayTestReplaysFromItsRecording() {
        m_editor->key(Qt::Key_F6);
        const PlaySession& session = m_editor->game().session();
        QTest::keyPress(m_editor->window.windowHandle(), Qt::Key_Up);
        QTRY_VERIFY_WITH_TIMEOUT(session.state().tick > 100, 60'000);
        QTest::keyRelease(m_editor->window.windowHandle(), Qt::Key_Up);
        RaceState replayed = startRace(session.level(), session.recording().setup);
        QVERIFY(session.recording().replay(session.level(), replayed, session.state().tick));
        QCOMPARE(stateHash(replayed), stateHash(session.state()));
        m_editor->key(Qt::Key_Escape);
    }

    void aClickContinuesABeamAsACircleAndCanCloseIt() {
        Editor& editor = *m_editor;
        drawQuarterCircle();
        editor.click(middleOf(3, 4));
        editor.click(middleOf(4, 3));
        QVERIFY(beam().closed);
        COMPARE_NEAR(editor.document().baked().level.beams.at(0)->length(), 2 * pi * 68, 1e-6);
    }

    void theNextPieceIsPreviewedBeforeAnyButtonIsDown() {
        drawQuarterCircle();
        m_editor->hover(middleOf(3, 4));
        const Overlay overlay = m_editor->tools().overlay(m_editor->plan().projection().visible());
        QCOMPARE(overlay.bands.size(), 2U);
        COMPARE_NEAR(overlay.bands.back().points.back(), middleOf(3, 4) + up * 6.0, 1e-9);
    }

    void aBeamIsExtendedAtEitherEndAndSplit() {
        Editor& editor = *m_editor;
        drawQuarterCircle();
        editor.key(Qt::Key_Return);
        editor.click(middleOf(4, 3));
        editor.click(middleOf(4, 3));
        editor.click(middleOf(3, 3));
        editor.key(Qt::Key_Return);
        QCOMPARE(beam().points.size(), 3U);
        QCOMPARE(flat(beam().points.front().position), middleOf(3, 3));

        editor.click(middleOf(4, 4) + headingVector(125) * 68.0);
        QCOMPARE(beam().points.size(), 4U);
        COMPARE_NEAR(editor.document().baked().level.beams.at(0)->length(), 68 + pi * 34, 1e-4);
        editor.type("Y (up)", "30 u");
        QCOMPARE(beam().points[2].position.y, 30.0);
        editor.key(Qt::Key_Delete);
        QCOMPARE(beam().points.size(), 3U);
    }

    void aDegeneratePieceIsShownAsRefused() {
        Editor& editor = *m_editor;
        drawQuarterCircle();
        editor.key(Qt::Key_Return);
        const Track before = editor.track();
        editor.press(velocityHandleOf(beam().points.back()));
        editor.hover(middleOf(5, 4) + Vec3{-25, 0, -25});
        const Overlay overlay = editor.tools().overlay(editor.plan().projection().visible());
        QVERIFY(std::ranges::any_of(overlay.labels, [](const auto& label) { return label.text.contains("150°"); }));
        editor.release();
        QVERIFY(editor.track() == before);
        QVERIFY(editor.hint().contains("150°"));
    }

    void theWheelZoomsAboutTheCursorAndTheMiddleButtonPans() {
        PlanView& plan = m_editor->plan();
        const QPointF pixel{100, 150};
        const PlanProjection before = plan.projection();
        QWheelEvent wheel(pixel, plan.mapToGlobal(pixel), {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plan, &wheel);
        QVERIFY(plan.projection().zoom > before.zoom * 1.5);
        COMPARE_NEAR(plan.projection().groundAt(pixel), before.groundAt(pixel), 1e-9);

        QWindow* window = m_editor->window.windowHandle();
        QTest::mousePress(window, Qt::MiddleButton, {}, plan.mapTo(&m_editor->window, QPoint{100, 150}));
        QTest::mouseMove(window, plan.mapTo(&m_editor->window, QPoint{220, 300}));
        QTest::mouseRelease(window, Qt::MiddleButton, {}, plan.mapTo(&m_editor->window, QPoint{220, 300}));
        COMPARE_NEAR(plan.projection().groundAt({220, 300}), before.groundAt(pixel), 1e-9);
    }

    void toolsWorkInThe3dViewToo() {
        Viewport& viewport = m_editor->viewport();
        m_editor->key(Qt::Key_E);
        const QPointF pixel = *viewport.orbit().camera(viewport.size(), {}).toPixels(middleOf(6, 6));
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, pixel.toPoint());
        QCOMPARE(tileAt(m_editor->track(), {6, 6}), "");
    }
};

CHICANE_TEST(widgets_tools_test, ToolsTest, QApplication)
#include "tools_test.moc"
