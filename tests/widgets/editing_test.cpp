#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

using namespace chicane;
using namespace chicane::test;

/// Brushes, the selection, and the panels that work on it.
class EditingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;

    const Track& track() const { return m_editor->track(); }
    const Selection& selection() const { return m_editor->document().selection(); }

    static Track loopWithRamps() {
        Track track = loopTrack();
        track.ramps.put({"a", middleOf(7, 2), 90, 24, 17, 5});
        track.ramps.put({"b", middleOf(7, 6), 270, 24, 17, 8});
        return track;
    }

    void clickOutliner(int row, int column) {
        m_editor->window.findChild<QWidget*>("panelOutliner")->raise();
        QCoreApplication::processEvents();
        auto* outliner = m_editor->find<QTreeView>("outliner");
        QTest::mouseClick(outliner->viewport(), Qt::LeftButton, {},
                          outliner->visualRect(outliner->model()->index(row, column)).center());
        m_editor->window.findChild<QWidget*>("panelTiles")->raise();
    }

private Q_SLOTS:
    void initTestCase() { m_editor = std::make_unique<Editor>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void init() {
        m_editor->load(loopWithRamps());
        m_editor->key(Qt::Key_R);
    }

    void eachShapeIsOnOneKey() {
        Editor& editor = *m_editor;
        editor.load({});
        editor.key(Qt::Key_T);
        editor.key(Qt::Key_P);
        editor.drag({middleOf(30, 31), middleOf(37, 36)});
        QVERIFY(editor.document().baked().level.route->closed);

        editor.chooseTile("Water");
        editor.key(Qt::Key_F);
        editor.click(middleOf(33, 33));
        QCOMPARE(track().tiles.count(), 8 * 6);
        editor.chooseTile("Park");
        editor.key(Qt::Key_L);
        editor.drag({middleOf(31, 32), middleOf(34, 35)});
        QCOMPARE(tileAt(track(), {33, 34}) + " " + tileAt(track(), {33, 33}), "park water");

        editor.key(Qt::Key_B);
        editor.click(middleOf(30, 29));
        editor.click(middleOf(35, 29), Qt::ShiftModifier);
        QCOMPARE(track().tiles.count(), 8 * 6 + 6);
        editor.key(Qt::Key_E);
        editor.key(Qt::Key_P);
        editor.drag({middleOf(31, 32), middleOf(36, 35)});
        QCOMPARE(track().tiles.count(), 24 + 6);
        QCOMPARE(editor.document().history().count(), 6);
    }

    void aPickTakesTheTileAsItLies() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_B);
        editor.chooseTile("Diner");
        editor.key(Qt::Key_Z);
        editor.key(Qt::Key_X);
        editor.click(middleOf(4, 4));
        QCOMPARE(tileAt(track(), {4, 4}), "diner@90m");
        editor.rightClick(middleOf(9, 2));
        editor.click(middleOf(5, 4));
        QCOMPARE(tileAt(track(), {5, 4}), tileAt(track(), {9, 2}));
        editor.key(Qt::Key_I);
        editor.click(middleOf(4, 4));
        editor.click(middleOf(6, 4));
        QCOMPARE(tileAt(track(), {6, 4}), "diner@90m");
    }

    void theRandomBrushMixesTheChosenTiles() {
        Editor& editor = *m_editor;
        editor.chooseTile("Park");
        editor.chooseTile("Office", Qt::ControlModifier);
        editor.key(Qt::Key_P);
        editor.drag({middleOf(2, 2), middleOf(9, 6)});
        std::set<std::string> names;
        track().size().forEachCellUnder({middleOf(3, 3), middleOf(8, 5)}, [&](const Cell& cell) {
            names.insert(track().tiles.refOf(track().tiles.at(cell)).name);
        });
        QVERIFY(names == (std::set<std::string>{"office", "park"}));
        QVERIFY(editor.document().baked().level.route->closed);
    }

    void aBoxMovesTilesWithTheirRampAndUndoBringsTheSelectionBack() {
        Editor& editor = *m_editor;
        editor.drag({middleOf(6, 2) - Vec3{20, 0, 45}, middleOf(8, 2) + Vec3{20, 0, 20}});
        QVERIFY(selection().cells.size() == 3 && selection().objects.size() == 1);
        QCOMPARE(editor.document().history().count(), 0);
        editor.drag({middleOf(6, 2), middleOf(5, 4) + Vec3{9, 0, 9}});
        QCOMPARE(track().ramps.find("a")->position, middleOf(6, 4));
        QCOMPARE(tileAt(track(), {7, 4}) + "|" + tileAt(track(), {7, 2}), "straight@90|");
        editor.key(Qt::Key_Z);
        QCOMPARE(track().ramps.find("a")->headingDegrees, 0.0);
        editor.key(Qt::Key_Right);
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(selection().only<Ramp>(track())->position, middleOf(8, 4));
        editor.key(Qt::Key_Delete);
        QCOMPARE(track().ramps.size(), 2U);
        for (int step = 0; step < 5; ++step) {
            editor.key(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(track() == loopWithRamps() && selection().has(Cell{6, 2}));
    }

    void aCopyIsPastedIntoAnotherTrack() {
        Editor& editor = *m_editor;
        editor.click(middleOf(7, 2) + Vec3{0, 0, 25});
        editor.click(middleOf(7, 2) + Vec3{12, 0, 0}, Qt::ShiftModifier);
        editor.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(track().ramps.size(), 1U);
        editor.load({});
        editor.key(Qt::Key_V, Qt::ControlModifier);
        editor.hover(middleOf(33, 33));
        QVERIFY(editor.document().shown().track.ramps.size() == 1 && track().ramps.empty());
        editor.key(Qt::Key_X);
        editor.click(middleOf(33, 33));
        QVERIFY(editor.tools().isCurrent("select") && selection().has(Cell{33, 33}));
        const Ramp& ramp = *selection().only<Ramp>(track());
        QVERIFY(ramp.id != "a" && ramp.position == middleOf(33, 33) && ramp.headingDegrees == 270);

        QGuiApplication::clipboard()->setText("Dear all");
        editor.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(editor.hint().contains("no piece of track"));
    }

    void aStampIsAFileAndANumberKey() {
        Editor& editor = *m_editor;
        const QTemporaryDir folder;
        editor.drag({middleOf(7, 2) - Vec3{20, 0, 45}, middleOf(8, 2) + Vec3{20, 0, 20}});
        editor.answerFileDialog(folder.filePath("kicker"));
        editor.clickButton("saveStamp");
        QCOMPARE(must(loadStamp(folder.filePath("kicker.stamp"))).contents.tiles.count(), 2);
        editor.load({});
        editor.key(Qt::Key_1);
        editor.click(middleOf(31, 31));
        editor.click(middleOf(34, 34));
        editor.key(Qt::Key_Escape);
        QVERIFY(track().tiles.count() == 4 && track().ramps.size() == 2 && editor.document().shown().track == track());
        editor.window.findChild<QWidget*>("panelTiles")->raise();
    }

    void snappingIsInvertedByCtrlAndDragsAreHeldByShiftAndAlt() {
        Editor& editor = *m_editor;
        const auto dragRampTo = [&](const Vec3& place, Qt::KeyboardModifiers modifiers) {
            editor.load(loopWithRamps());
            editor.press(middleOf(7, 2) + Vec3{2, 0, 0});
            editor.hold(modifiers);
            editor.hover(place + Vec3{2, 0, 0});
            editor.release();
            return track().ramps.find("a")->position;
        };
        const Vec3 corner{9 * 68, 0, 3 * 68};
        const Vec3 nearBend = corner + headingVector(125) * 38.0;
        COMPARE_NEAR(glm::distance(dragRampTo(nearBend, {}), corner), 34, 0.01);
        COMPARE_NEAR(dragRampTo(nearBend, Qt::ControlModifier), nearBend, 1.5);
        QCOMPARE(dragRampTo(middleOf(5, 4) + Vec3{3, 0, -3}, {}), middleOf(5, 4));
        QCOMPARE(dragRampTo(middleOf(4, 3), Qt::ShiftModifier), middleOf(4, 2));
        COMPARE_NEAR(dragRampTo(middleOf(7, 2) - Vec3{0, 0, 20}, Qt::AltModifier), middleOf(7, 2) + up * 20.0, 1.5);
        editor.key(Qt::Key_End);
        QVERIFY(track() == loopWithRamps());

        editor.clickButton("snapGrid");
        editor.clickButton("snapRoad");
        COMPARE_NEAR(dragRampTo(nearBend, {}), nearBend, 1.5);
        COMPARE_NEAR(glm::distance(dragRampTo(nearBend, Qt::ControlModifier), corner), 34, 0.01);
        editor.clickButton("snapGrid");
        editor.clickButton("snapRoad");
    }

    void markersArePlacedAndMoved() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_M);
        editor.drag({middleOf(5, 2) + Vec3{17, 0, 0}, middleOf(9, 4)});
        QCOMPARE(tileAt(track(), {5, 2}), "straight@90");
        QVERIFY(editor.document().baked().level.grid == Placement::facing(middleOf(9, 4), 0));
        editor.clickButton("markFinish");
        editor.click(middleOf(4, 6));
        editor.key(Qt::Key_Escape);
        editor.chooseNext("Mode");
        QCOMPARE(track().race.mode, RaceMode::Sprint);
        COMPARE_NEAR(editor.document().baked().level.route->waypoints.back().position, middleOf(4, 6), 0);
        QVERIFY(editor.document().problems().empty());
    }

    void aBeamFollowsTheRoadAndItsHelpersAreAtHand() {
        Editor& editor = *m_editor;
        editor.load(loopTrack());
        editor.key(Qt::Key_C);
        editor.click(middleOf(8, 2));
        editor.click(middleOf(8, 6), Qt::ShiftModifier);
        editor.key(Qt::Key_Return);
        const auto length = [&] { return editor.document().baked().level.beams.at(0)->length(); };
        COMPARE_NEAR(length(), 4 * 68 + 34 * pi, 1e-6);

        editor.click(middleOf(9, 3) - Vec3{0, 0, 34});
        editor.type("Speed", "90 u/s");
        editor.clickButton("oneSpeed");
        editor.clickButton("reverseBeam");
        QCOMPARE(track().beams.begin()->points.front().velocity, Vec3(90, 0, 0));
        editor.clickButton("split");
        QCOMPARE(track().beams.size(), 2U);
        editor.clickButton("join");
        COMPARE_NEAR(length(), 4 * 68 + 34 * pi, 1e-6);
        editor.type("Heading", "140");
        QVERIFY(std::abs(length() - 4 * 68 - 34 * pi) > 1);
        editor.key(Qt::Key_O);
        COMPARE_NEAR(length(), 4 * 68 + 34 * pi, 1e-6);
    }

    void oneClickDerivesAStretchAgain() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_W);
        editor.clickButton("editRoute");
        const Vec3 gate = middleOf(2, 4) + Vec3{0, 0, 34};
        editor.click(gate);
        editor.drag({gate + Vec3{23, 0, 0}, gate + Vec3{30, 0, 0}});
        const Waypoint widened = *selection().only<Waypoint>(track());
        COMPARE_NEAR(widened.width, 60, 2);
        editor.key(Qt::Key_E);
        editor.click(middleOf(9, 4));
        editor.key(Qt::Key_T);
        editor.drag({middleOf(9, 3), middleOf(7, 3), middleOf(7, 5), middleOf(9, 5)});
        const Track stray = track();
        auto* list = editor.find<QTreeWidget>("problems");
        QCoreApplication::processEvents();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 2)).center());
        QTRY_VERIFY(editor.document().problems().empty());
        QVERIFY(*track().waypoints.find(widened.id) == widened);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(track() == stray);
        QCOMPARE(editor.document().problems().at(0).rule, "route-through-wall");
    }

    void theInspectorEditsManyAtOnce() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_A, Qt::ControlModifier);
        QCoreApplication::processEvents();
        QVERIFY(editor.find<QLineEdit>("Height")->placeholderText().startsWith("mixed"));
        editor.type("Height", "tall");
        QVERIFY(editor.hint().contains("not a number"));
        editor.find<QLineEdit>("Height")->setFocus();
        editor.key(Qt::Key_5);
        editor.key(Qt::Key_Tab);
        QCOMPARE(QApplication::focusWidget()->objectName(), "Heading");
        editor.type("Width", "20,5 u");
        editor.type("Name", "<b>Kicker");
        editor.chooseNext("newPropertyType");
        editor.type("newPropertyName", "<i>boost");
        QCOMPARE(QApplication::focusWidget()->objectName(), "<i>boost");
        editor.type("<i>boost", "1,5");
        for (const Ramp& ramp : track().ramps) {
            QCOMPARE(ramp.height, 5 * unitsPerMetre);
            QCOMPARE(ramp.width, 20.5);
            QCOMPARE(ramp.tags.name, "<b>Kicker");
            QVERIFY(ramp.tags.properties == (Properties{{"<i>boost", 1.5}}));
        }
        QCOMPARE(editor.document().history().count(), 5);
        QTest::mouseClick(editor.find<QAbstractButton>("Remove <i>boost"), Qt::LeftButton);
        QVERIFY(track().ramps.begin()->tags.properties.empty());
    }

    void theOutlinerHidesAndLocksByKind() {
        Editor& editor = *m_editor;
        constexpr int ramps = static_cast<int>(Category::Ramp);
        clickOutliner(ramps, 0);
        QVERIFY(selection().cells.empty() && selection().objects.size() == 2);
        clickOutliner(ramps, 2);
        editor.key(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(selection().objects.empty());
        editor.key(Qt::Key_J);
        editor.click(middleOf(4, 4));
        QVERIFY(editor.hint().contains("locked") && track() == loopWithRamps());

        editor.key(Qt::Key_R);
        const QImage plan = editor.plan().grab().toImage();
        const QImage view = editor.settledPicture();
        clickOutliner(ramps, 1);
        const QImage planWithout = editor.plan().grab().toImage();
        const QImage viewWithout = editor.settledPicture();
        QVERIFY(planWithout != plan && viewWithout != view);
        editor.load(loopTrack());
        QVERIFY(editor.plan().grab().toImage() == planWithout && editor.settledPicture() == viewWithout);
    }

    void labelsNeverBuryTheTrack() {
        Track crowded = loopTrack();
        Random random(1);
        for (int count = 0; count < 300; ++count) {
            const double x = random.between(150, 650);
            crowded.ramps.put({.id = std::to_string(count),
                               .position = {x, 0, random.between(150, 450)},
                               .tags = {std::string(1 + count % 60, 'W')}});
        }
        m_editor->load(crowded);
        const PlanProjection& projection = m_editor->plan().projection();
        QImage image(projection.pixels.toSize(), QImage::Format_RGB32);
        QPainter painter(&image);
        const std::vector<QRectF> boxes =
            paintOverlay(painter, m_editor->tools().overlay(projection.visible()), projection);
        double area = 0;
        for (const QRectF& box : boxes) {
            area += box.width() * box.height();
            QCOMPARE(std::ranges::count_if(boxes, [&](const QRectF& other) { return other.intersects(box); }), 1);
        }
        QVERIFY(boxes.size() > 5 && area < 0.05 * image.width() * image.height());
        m_editor->key(Qt::Key_N);
        QVERIFY(m_editor->tools().overlay(projection.visible()).labels.empty());
        m_editor->key(Qt::Key_N);
    }

    void tilesAreReplacedAndTheMapResized() {
        Editor& editor = *m_editor;
        editor.load(withTile(withTile(loopTrack(), {4, 4}, "castle"), {5, 4}, "castle"));
        editor.chooseTile("Fountain");
        editor.whenDialogOpens([](QWidget* dialog) {
            QTest::keyClick(dialog, Qt::Key_Return);
            return true;
        });
        editor.key(Qt::Key_H, Qt::ControlModifier);
        QCOMPARE(tileAt(track(), {5, 4}), "fountain");

        QString loss;
        editor.whenDialogOpens([&](QWidget* dialog) {
            QTest::mouseClick(dialog->findChild<QWidget*>("anchor0"), Qt::LeftButton);
            dialog->findChild<QSpinBox*>("columns")->setValue(9);
            loss = dialog->findChild<QLabel*>("loss")->text();
            dialog->findChild<QSpinBox*>("columns")->setValue(50);
            QTest::mouseClick(dialog->findChild<QWidget*>("anchor8"), Qt::LeftButton);
            QTest::keyClick(dialog, Qt::Key_Return);
            return true;
        });
        editor.run("resize");
        QVERIFY(loss.contains("5 tiles"));
        QCOMPARE(tileAt(track(), {15, 4}), "fountain");
    }
};

CHICANE_TEST(widgets_editing_test, EditingTest, QApplication)
#include "editing_test.moc"
