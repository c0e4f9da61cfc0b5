#include "core/edits/objects/beam_edits.h"
#include "tests/support/proving_ground.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/gestures/aiming.h"
#include "widgets/gestures/object_marks.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QLabel>

using namespace chicane;
using namespace chicane::test;

class ThreeDTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;

    const Track& track() const { return m_editor->track(); }
    const Beam& beam() const { return *track().beams.begin(); }
    int steps() const { return m_editor->document().history().index(); }

    void show3d(const Box& box) {
        m_editor->key(Qt::Key_F4);
        QCoreApplication::processEvents();
        m_editor->viewport().frame(box);
        m_editor->pointIn3d();
    }

    /// The middle of an arrow of the gizmo, or a place on its ring.
    Vec3 gripOn(Gizmo::Part part) const {
        const std::vector<Vec3> line = m_editor->tools().gizmo(m_editor->viewport().eye())->lineOf(part);
        return part == Gizmo::Part::Turn ? line[4] : glm::mix(line[0], line[1], 0.8);
    }

    /// Turns the camera by a drag with the right button.
    void lookAround(const QPoint& travel, Qt::KeyboardModifiers modifiers) {
        QWindow* window = m_editor->window.windowHandle();
        const QPoint from = m_editor->viewport().mapTo(&m_editor->window, m_editor->viewport().rect().center());
        QTest::mousePress(window, Qt::RightButton, modifiers, from);
        QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, modifiers, from + travel);
        QTest::mouseRelease(window, Qt::RightButton, modifiers, from + travel);
    }

    int brightnessAt(const Vec3& place, bool in3d) const {
        const QPointF pixel =
            in3d ? *m_editor->viewport().orbit().camera(m_editor->viewport().size(), {}).toPixels(place)
                 : m_editor->plan().projection().pixelOf(place);
        return qGray((in3d ? m_editor->settledPicture() : m_editor->plan().grab().toImage()).pixel(pixel.toPoint()));
    }

private Q_SLOTS:
    void initTestCase() { m_editor = std::make_unique<Editor>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void init() {
        m_editor->pointIn3d(false);
        m_editor->key(Qt::Key_F2);
        m_editor->tools().setChainMode(ChainMode::Points);
        m_editor->load(loopTrack());
        QCoreApplication::processEvents();
        m_editor->plan().frame({middleOf(0, 0), middleOf(14, 12)});
        m_editor->key(Qt::Key_T);
    }

    void theMouseRaisesABeamPointAndTiltsItsVelocity() {
        show3d({middleOf(3, 3), middleOf(8, 5)});
        m_editor->key(Qt::Key_C);
        m_editor->click(middleOf(4, 4) + up * 6.0);
        m_editor->click(middleOf(7, 4) + up * 6.0);
        m_editor->key(Qt::Key_Return);
        COMPARE_NEAR(beam().points[1].position, middleOf(7, 4) + up * 6.0, 1e-9);

        const Vec3 grip = gripOn(Gizmo::Part::Up);
        m_editor->press(grip);
        m_editor->hover(grip + up * 40.0);
        // The arc and the drop line follow before the button comes up.
        const Vec3 raised = m_editor->document().shown().level.beams[0]->frameAt(1).position;
        COMPARE_NEAR(raised, middleOf(7, 4) + up * 46.0, 1.1);
        QCOMPARE(beam().points[1].position.y, 6.0);
        const auto isDrop = [&](const Overlay::Line& line) {
            return glm::distance(line.points.front(), raised) < 1e-6 &&
                   glm::distance(line.points.back(), flat(raised)) < 1e-6;
        };
        QVERIFY(std::ranges::any_of(
            m_editor->tools().overlay(track().size().bounds(), m_editor->viewport().eye()).lines, isDrop));
        m_editor->release();
        COMPARE_NEAR(beam().points[1].position, raised, 1e-6);

        const Vec3 tilt = gripOn(Gizmo::Part::Tilt);
        m_editor->drag({tilt, tilt + up * 25.0});
        const Vec3 velocity = beam().points[1].velocity;
        QVERIFY(climbDegrees(velocity) > 15 && velocity.z == 0);
        COMPARE_NEAR(glm::length(velocity), 60, 1e-6);

        // Alt does the same to the handles themselves.
        const Vec3 tip = velocityHandleOf(beam().points[1]);
        m_editor->drag({tip, tip - up * 50.0}, Qt::AltModifier);
        QVERIFY(climbDegrees(beam().points[1].velocity) < 0);
        QCOMPARE(steps(), 4);
        for (int undo = 0; undo < 3; ++undo) {
            m_editor->key(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(beam().points[1].position.y == 6 && beam().points[1].velocity.y == 0);
    }

    void aPointAgainstTheSkyCanBeTakenHoldOf() {
        const Vec3 high = middleOf(5, 4) + up * 90.0;
        m_editor->load(must(putObject(
            loopTrack(), Beam{.id = "b", .points = {{{high, {60, 0, 0}}}, {{high + Vec3{60, 0, 0}, {60, 0, 0}}}}})));
        show3d({middleOf(3, 3), middleOf(7, 5)});
        lookAround({0, -150}, Qt::AltModifier);
        QVERIFY(m_editor->viewport().eye().position.y < high.y);
        m_editor->key(Qt::Key_R);
        m_editor->click(high);
        const Vec3 grip = gripOn(Gizmo::Part::Up);
        m_editor->drag({grip, grip + up * 10.0});
        COMPARE_NEAR(beam().points[0].position, high + up * 10.0, 1.1);

        // There is nowhere up there to paint.
        m_editor->key(Qt::Key_T);
        m_editor->click(high);
        QCOMPARE(steps(), 1);
        lookAround({0, 109}, Qt::AltModifier);
    }

    void theGizmoMovesAndTurnsObjectsAndTiles() {
        show3d({middleOf(3, 3), middleOf(8, 5)});
        m_editor->key(Qt::Key_K);
        m_editor->click(middleOf(5, 4));
        const auto prop = [&] { return *track().props.begin(); };
        const Vec3 east = gripOn(Gizmo::Part::East);
        m_editor->drag({east, east + Vec3{30, 0, 12}});
        COMPARE_NEAR(prop().position.x, middleOf(5, 4).x + 30, 4);
        QCOMPARE(prop().position.z, middleOf(5, 4).z);
        const Vec3 ring = gripOn(Gizmo::Part::Turn);
        m_editor->drag({ring, prop().position + Placement::facing({}, 45).turn(ring - prop().position)});
        QCOMPARE(prop().headingDegrees, 45.0);

        m_editor->key(Qt::Key_R);
        m_editor->click(middleOf(7, 2));
        const Vec3 arrow = gripOn(Gizmo::Part::Up);
        m_editor->drag({arrow, arrow + up * 32.0});
        QCOMPARE(tileAt(track(), {7, 2, 2}), "straight@90");
        const Vec3 middle = Cell{7, 2, 2}.centre();
        const Vec3 tileRing = gripOn(Gizmo::Part::Turn);
        m_editor->drag({tileRing, middle + Placement::facing({}, 80).turn(tileRing - middle)});
        QCOMPARE(tileAt(track(), {7, 2, 2}) + tileAt(track(), {7, 2}), "straight@180");
    }

    void changingLevelDuringAStrokeLaysASlopeInEitherView() {
        for (const bool in3d : {false, true}) {
            init();
            if (in3d) {
                show3d({middleOf(2, 7), middleOf(10, 9)});
            }
            m_editor->press(middleOf(2, 8));
            m_editor->hover(middleOf(4, 8));
            m_editor->key(in3d ? Qt::Key_PageUp : Qt::Key_BracketRight);
            m_editor->hover(Cell{9, 8, 1}.centre());
            m_editor->release();
            QCOMPARE(tileAt(track(), {5, 8}) + " " + tileAt(track(), {6, 8}) + " " + tileAt(track(), {9, 8, 1}),
                     "slope-foot@90 slope-crest@90 dead-end@90");
            QCOMPARE(steps(), 1);
            QCOMPARE(m_editor->find<QLabel>("level")->text(), "Level 1");

            // Shift+click comes down again, and a ramp goes on the deck although the level is 0.
            m_editor->clickButton("levelDown");
            m_editor->pointIn3d(false);
            m_editor->key(Qt::Key_F2);
            m_editor->click(middleOf(13, 8), Qt::ShiftModifier);
            QCOMPARE(tileAt(track(), {10, 8}), "slope-crest@270");
            m_editor->key(Qt::Key_J);
            m_editor->click(middleOf(8, 8));
            QCOMPARE(track().ramps.begin()->position.y, levelHeight);
        }
    }

    void theOtherLevelsAreDimmedInBothViews() {
        m_editor->load(hillTrack());
        m_editor->plan().frame({middleOf(3, 0), middleOf(11, 4)});
        const Vec3 pavement{0, 1, 28};
        for (const bool in3d : {false, true}) {
            const auto both = [&] {
                return std::pair(brightnessAt(middleOf(4, 2) + pavement, in3d),
                                 brightnessAt(Cell{9, 2, 1}.centre() + pavement, in3d));
            };
            m_editor->key(Qt::Key_R);
            const auto [ground, deck] = both();
            m_editor->key(Qt::Key_T);
            QVERIFY(both().first == ground && both().second < deck - 20);
            m_editor->key(Qt::Key_BracketRight);
            QVERIFY(both().first < ground - 20 && both().second == deck);
            m_editor->key(Qt::Key_BracketLeft);
        }
    }

    void anArcRoadIsDrawnFromOneRoadsEndToAnother() {
        m_editor->key(Qt::Key_E);
        m_editor->drag({middleOf(9, 2), middleOf(9, 6)});
        m_editor->key(Qt::Key_A);
        m_editor->click(middleOf(8, 2) + Vec3{37, 0, 4});
        m_editor->click(middleOf(10, 4) + Vec3{34, 0, 0});
        m_editor->click(middleOf(8, 6) + Vec3{30, 0, -3});
        QVERIFY(m_editor->document().problems().empty() && m_editor->document().baked().level.route->closed);
        COMPARE_NEAR(BeamPath(track().arcRoads.begin()->spec()).length(), 136 * pi, 1e-6);

        m_editor->clickButton("bank");
        m_editor->click(track().arcRoads.begin()->points[1].position);
        m_editor->type("Width", "70 u");
        const RoadPoint& apex = track().arcRoads.begin()->points[1];
        QVERIFY(apex.bankDegrees == 20 && apex.width == 70 && track().arcRoads.begin()->points[0].width == roadWidth);
        QCOMPARE(totalRespawns(raceOn(m_editor->document().baked().level)), 0);
    }

    void aRadialLevelTakesAFewDrags() {
        m_editor->load({});
        m_editor->plan().frame({middleOf(0, 0), middleOf(14, 12)});
        const Vec3 centre = middleOf(7, 6);
        m_editor->key(Qt::Key_A);
        m_editor->clickButton("ring");
        m_editor->drag({centre, centre + Vec3{238, 0, 0}});
        m_editor->key(Qt::Key_V);
        // Both start a little off the centre, and snap to it.
        m_editor->drag({centre + Vec3{12, 0, 9}, centre + Vec3{0, 0, 204}});
        m_editor->drag({centre - Vec3{12, 0, 9}, centre + Vec3{272, 0, 0}});
        m_editor->clickButton("beamAlong");
        m_editor->key(Qt::Key_M);
        m_editor->drag({centre + Vec3{0, 0, -238}, centre + Vec3{60, 0, -238}});
        QCOMPARE(steps(), 5);
        for (const Wall& wall : track().walls) {
            COMPARE_NEAR((wall.points[0].position + wall.points[2].position) / 2.0, centre, 1e-9);
        }
        COMPARE_NEAR(BeamPath(beam().spec()).length(), 2 * pi * 256, 1e-6);
        QVERIFY(m_editor->document().problems().empty());
        const RaceState state = raceOn(m_editor->document().baked().level);
        QVERIFY(state.finished() && totalRespawns(state) == 0);

        // With the grid there first, and facing the other way, the beam runs that way too.
        const auto spin = [&] { return glm::cross(beam().points[0].position - centre, beam().points[0].velocity).y; };
        const double firstSpin = spin();
        m_editor->run("undo");
        m_editor->run("undo");
        const Selection outerWall = m_editor->document().selection();
        m_editor->drag({centre + Vec3{0, 0, -238}, centre + Vec3{-60, 0, -238}});
        m_editor->tools().reveal(outerWall);
        m_editor->run("beamAlong");
        QVERIFY(spin() * firstSpin < 0);
    }

    void devicesAndPropsArePlacedMovedAndErasedInEitherView() {
        for (const bool in3d : {false, true}) {
            init();
            if (in3d) {
                show3d({middleOf(2, 2), middleOf(9, 6)});
            }
            m_editor->key(Qt::Key_G);
            m_editor->drag({middleOf(4, 4), middleOf(5, 4)});
            m_editor->type("Strength", "85 u/s");
            const ForceField field = *track().forceFields.begin();
            QVERIFY(field.position == middleOf(4, 4) && field.headingDegrees == 90 && field.strength == 85);

            m_editor->key(Qt::Key_H);
            m_editor->click(middleOf(8, 2));
            QVERIFY(track().teleporters.empty());
            m_editor->click(middleOf(7, 6));
            QCOMPARE(std::ranges::count(m_editor->document().baked().level.route->edges, EdgeKind::Teleport,
                                        &RouteEdge::kind),
                     1);
            m_editor->drag({middleOf(8, 2), middleOf(7, 2)});
            const auto gates = track().teleporters.begin()->gates;
            QVERIFY(gates[0].position == middleOf(7, 2) && gates[1].position == middleOf(7, 6) &&
                    gates[1].headingDegrees == 270);

            m_editor->key(Qt::Key_K);
            QCoreApplication::processEvents();
            m_editor->type("objectSearch", "boul");
            m_editor->click(middleOf(6, 4));
            m_editor->type("Scale", "2");
            QCOMPARE(track().props.begin()->model.name, "boulder");
            COMPARE_NEAR(m_editor->document().baked().level.loose.at(0).radius, 10.5, 1e-9);

            m_editor->key(Qt::Key_E);
            for (const Vec3& place : {middleOf(4, 4), middleOf(7, 6), middleOf(6, 4)}) {
                m_editor->click(place);
            }
            QVERIFY(track() == loopTrack());
            QCOMPARE(steps(), 9);
        }
    }

    void aHelixFromTheWindowIsRiddenToItsEnd() {
        m_editor->key(Qt::Key_C);
        m_editor->click(middleOf(5, 2) + Vec3{34, 0, 0});
        m_editor->click(middleOf(7, 2));
        m_editor->clickButton("helixRight");
        m_editor->clickButton("helixRight");
        COMPARE_NEAR(beam().points.back().position, middleOf(7, 2) + up * (6 + 4 * levelHeight), 1e-6);
        ProvingGround ground(m_editor->document().baked().level);
        double nearest = infinity;
        ground.drive({1}, 16, [&] {
            nearest = std::min(nearest, glm::distance(ground.body().position, beam().points.back().position));
        });
        QVERIFY2(nearest < 6, std::to_string(nearest).c_str());
    }
};

CHICANE_TEST(widgets_three_d_test, ThreeDTest, QApplication)
#include "three_d_test.moc"
