#include "core/edits/objects/roll_edits.h"
#include "tests/support/proving_ground.h"
#include "tests/support/stunts.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/gestures/roll_handle.h"
#include "widgets/lab/live_lab.h"
#include "widgets/play/race_camera.h"

#include <QApplication>
#include <QMenu>
#include <QTreeWidget>

using namespace chicane;
using namespace chicane::test;

namespace {

bool hasLabelWith(const Editor& editor, const auto& words) {
    return std::ranges::any_of(editor.tools().overlay(editor.track().size().bounds()).labels,
                               [&](const Overlay::Label& label) { return label.text.contains(words); });
}

} // namespace

class StuntToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBoostPadStaysBeforeALoopThatSwapsItsSide() {
        Editor editor;
        editor.load(longOval());
        editor.plan().frame({{1000, 0, 900}, {2400, 0, 1500}});
        editor.key(Qt::Key_L, Qt::ShiftModifier);
        editor.click({1400, 0, 1200});
        const auto placeBeforeLoop = [&] {
            const BakedArc& arc = *editor.document().baked().arcs.front();
            const double entry = arc.stations[arc.stunts.at(0).firstStation].distance;
            return std::ranges::lower_bound(arc.stations, entry - 60, {}, &ArcStation::distance)->position;
        };
        const Vec3 first = placeBeforeLoop();
        editor.document().apply("Add", putObject(editor.track(), PlacedObject{"pad", "boost-pad", first, 90}));
        editor.key(Qt::Key_X);
        QVERIFY(glm::distance(placeBeforeLoop(), first) > 10);
        COMPARE_NEAR(editor.track().objects.find("pad")->position, placeBeforeLoop(), 1);
    }

    void aLoopIsAddedSizedAndUndone() {
        Editor editor;
        editor.key(Qt::Key_F3);
        editor.load(longOval());
        editor.run("liveLab");
        editor.plan().frame({{1000, 0, 900}, {2400, 0, 1500}});
        editor.key(Qt::Key_L, Qt::ShiftModifier);
        editor.click({1400, 0, 1000});
        QVERIFY(editor.track() == longOval());
        editor.click({1400, 0, 1200});
        const Track added = editor.track();
        QCOMPARE(editor.document().history().undoText(), "Add Loop");
        QTRY_VERIFY_WITH_TIMEOUT(hasLabelWith(editor, "loop: needs"), 30'000);
        // Both speeds name their unit, or the window would convert only one of them.
        QVERIFY(hasLabelWith(editor, QRegularExpression(R"(needs \d+ km/h; cars come at \d+ km/h)")));

        const auto heightOf = [&] { return editor.document().shown().arcs.front()->stunts.at(0).bounds.max.y; };
        COMPARE_NEAR(heightOf(), 170, 6);
        const Vec3 grip = editor.tools().stuntTool().grips().value()[0];
        editor.press(grip);
        editor.hover(grip + Vec3{50, 0, 0});
        // The lab follows the drag.
        QTRY_VERIFY_WITH_TIMEOUT(hasLabelWith(editor, "loop: needs"), 30'000);
        editor.release();
        QVERIFY(heightOf() > 190);
        const double side = editor.tools().stuntTool().grips().value()[0].z - 1200;
        editor.key(Qt::Key_X);
        COMPARE_NEAR(editor.tools().stuntTool().grips().value()[0].z - 1200, -side, 0.1);
        cleanRaceHash(baked(editor.track()).level);
        editor.run("undo");
        editor.run("undo");
        QVERIFY(editor.track() == added);

        editor.clickButton("stunt-jump");
        editor.plan().frame(editor.track().size().bounds());
        editor.click({2600, 0, 2000});
        QCOMPARE(std::ranges::count(roadOf(editor.track()).points, true, &RoadPoint::isGap), 1);
    }

    void aLoopTakesThePlaceOfStraightTiles() {
        Editor editor;
        editor.key(Qt::Key_F3);
        const Track before = withTile(roadTrack({{{2, 4}, {16, 4}, {16, 9}, {2, 9}, {2, 4}}}), {9, 10}, "office");
        editor.load(before);
        editor.run("stunt-loop");
        editor.click(middleOf(16, 6));
        QVERIFY(editor.track() == before);
        editor.click(middleOf(12, 9));
        QCOMPARE(tileAt(editor.track(), {12, 9}) + tileAt(editor.track(), {9, 10}), "");
        QCOMPARE(allRules(editor.track()), "");
        cleanRaceHash(baked(editor.track()).level);
        // A shorter lead gives tiles back.
        const int count = editor.track().tiles.count();
        const Vec3 grip = editor.tools().stuntTool().grips().value()[1];
        editor.drag({grip, grip + Vec3{110, 0, 0}});
        QVERIFY(editor.track().tiles.count() > count);
        QCOMPARE(allRules(editor.track()), "");
    }

    void theRollHandleBanksAPointInEitherView() {
        for (const bool in3d : {false, true}) {
            Editor editor;
            editor.load(ovalThrough({roadPointAt(2000, 1200, 90, 40)}));
            editor.tools().take("arc-road");
            editor.document().select(Selection::ofPoint(refOf(roadOf(editor.track())), 1));
            editor.plan().frame({{1850, 0, 1050}, {2150, 0, 1350}});
            editor.viewport().frame({{1850, 0, 1050}, {2150, 80, 1350}});
            editor.pointIn3d(in3d);
            const Vec3 knob = RollHandle::of(editor.track(), editor.document().selection()).value().knob();
            QCoreApplication::processEvents();
            editor.drag({knob, knob + (in3d ? up * 67.5 : Vec3{0, 0, 43})});
            COMPARE_NEAR(roadOf(editor.track()).points[1].bankDegrees, 90, 5);
            editor.type("Curl", "180");
            QCOMPARE(roadOf(editor.track()).points[1].curlDegrees, 180);
            editor.chooseNext("Its style");
            QVERIFY(!roadOf(editor.track()).points[1].style.empty());
        }
    }

    void aSecondClickPicksWhatLiesUnder() {
        Editor editor;
        editor.key(Qt::Key_F3);
        Track track = longOval();
        track.arcRoads.put({.id = "over", .points = {roadPointAt(2000, 900, 0, 40), roadPointAt(2000, 1500, 0, 40)}});
        editor.load(track);
        editor.plan().frame({{1700, 0, 900}, {2300, 0, 1500}});
        editor.tools().take("select");
        for (const char* id : {"over", "oval", "over"}) {
            editor.click({2000, 0, 1200});
            QCOMPARE(editor.document().selection().objects.begin()->id, id);
        }
    }

    void aStuntThatStopsCarsOffersItsFixes() {
        Editor editor;
        const Track track = withPiece(longOval(), {StuntPiece::Loop, {260, 160}});
        editor.load(track);
        editor.run("liveLab");
        auto* list = editor.find<QTreeWidget>("problems");
        QTRY_VERIFY_WITH_TIMEOUT(!list->findItems("Fix It…", Qt::MatchExactly, 2).empty(), 60'000);
        list->setCurrentItem(list->findItems("Fix It…", Qt::MatchExactly, 2).front());
        editor.key(Qt::Key_Period, Qt::ControlModifier);
        auto* menu = list->findChild<QMenu*>();
        QVERIFY(menu != nullptr && menu->actions().size() == 3);
        menu->actions().back()->trigger();
        QTRY_VERIFY(roadOf(editor.track()).usesStyle("magnetic"));
    }

    void theChaseCameraRollsAndKeepsItsCarInSight() {
        for (const StuntPiece piece : {StuntPiece::Loop, StuntPiece::Corkscrew, StuntPiece::Pipe, StuntPiece::Helix}) {
            const Level level = baked(withPiece(longOval(), piece)).level;
            RaceState state = startRace(level, {.racers = 1});
            const Car& car = state.slots[0].car;
            RaceCamera follower;
            follower.follow(car.body, true, infinity);
            Vec3 lastUp = up;
            for (int frame = 0; frame < 20 * 60; ++frame) {
                step(level, {}, state);
                step(level, {}, state);
                follower.follow(car.body, car.grounded(), 1.0 / 60);
                const Camera camera = follower.camera(level, {1280, 720});
                const Vec3 sight = camera.eye - car.body.position;
                QVERIFY(!castRay(level, car.body.position, glm::normalize(sight), glm::length(sight)).found() &&
                        glm::length(sight) > 15);
                QVERIFY(glm::dot(camera.axes()[1], car.body.upward()) > 0.75);
                QVERIFY(glm::distance(std::exchange(lastUp, camera.axes()[1]), camera.axes()[1]) < 0.1 || frame == 0);
                QVERIFY(QRectF(0, 0, 1280, 720).contains(camera.toPixels(car.body.position).value()));
            }
        }
    }

    void theFlyThroughGoesRoundAndAClickEndsIt() {
        const Baked bake = baked(withPiece(longOval(), StuntPiece::Loop));
        double lowestUp = 1;
        double seconds = 0;
        for (RouteTour tour(bake.level); !tour.isOver(); tour.advance(0.05), seconds += 0.05) {
            lowestUp = std::min(lowestUp, tour.camera({4, 3}).axes()[1].y);
        }
        QVERIFY(lowestUp < -0.9);
        COMPARE_NEAR(seconds, bake.level.route->length / 114, 3);

        Editor editor;
        editor.load(bake.track);
        editor.key(Qt::Key_F4, Qt::ShiftModifier);
        QVERIFY(editor.viewport().isTouring());
        QTest::mouseClick(&editor.viewport(), Qt::LeftButton);
        QVERIFY(!editor.viewport().isTouring() && editor.track() == bake.track);
    }
};

CHICANE_TEST(widgets_stunt_tools_test, StuntToolsTest, QApplication)
#include "stunt_tools_test.moc"
