#include "core/edits/terrain/grading.h"
#include "tests/support/lands.h"
#include "tests/support/testing.h"
#include "tests/widgets/editor_driver.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSlider>

using namespace chicane;
using namespace chicane::test;

class TerrainToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePlanShowsAStrokeAsAFreshPlanWould() {
        Editor editor;
        editor.load(sample("fellside").track);
        editor.run("showPlan");
        editor.tools().take("terrain");
        const Vec3 middle = editor.document().baked().level.route->waypoints[20].position;
        editor.plan().frame(Box{middle, middle}.grown(500));
        const auto pictureBy = [&](PlanPainter& planPainter) {
            QImage image(editor.plan().size(), QImage::Format_RGB32);
            QPainter painter(&image);
            planPainter.paint(painter, editor.document().shown(), editor.plan().projection());
            return image;
        };
        PlanPainter used;
        QImage before = pictureBy(used);
        Random random(1);
        for (int stroke = 0; stroke < 6; ++stroke) {
            if (stroke == 3) {
                editor.clickButton("sculptPaint");
                editor.chooseOption("terrainSurface", "Snow");
            }
            const Vec3 place = flat(middle) + Vec3{random.between(-400, 400), 0, random.between(-400, 400)};
            editor.drag({place, place + Vec3{30, 0, 10}});
            PlanPainter fresh;
            const QImage picture = pictureBy(used);
            QCOMPARE(picture, pictureBy(fresh));
            QVERIFY(picture != std::exchange(before, picture));
        }
    }

    void aStrokeInEitherViewIsOneStep() {
        Editor editor;
        Track track = loopTrack();
        const Vec3 infield{400, 0, 306};
        track.props.put({.id = "cone", .position = infield});
        editor.load(track);
        editor.key(Qt::Key_T, Qt::ShiftModifier);
        editor.key(Qt::Key_BracketLeft);
        QVERIFY(editor.tools().terrainTool().brush.radius < TerrainBrush{}.radius);
        editor.find<QSlider>("brushStrength")->setValue(100);
        const QImage plainPlan = editor.plan().grab().toImage();
        const QImage plainView = editor.settledPicture();
        editor.drag({infield - Vec3{80, 0, 0}, infield, infield + Vec3{80, 0, 0}});
        QCOMPARE(editor.document().history().count(), 1);
        const double top = editor.document().baked().level.ground.heightAt(infield);
        QVERIFY(top > 30);
        COMPARE_NEAR(editor.track().props.begin()->position.y, top, 0.01);
        QVERIFY(editor.plan().grab().toImage() != plainPlan && editor.settledPicture() != plainView);

        editor.pointIn3d();
        editor.clickButton("sculptPaint");
        editor.chooseOption("terrainSurface", "Snow");
        editor.hover(infield + up * top);
        COMPARE_NEAR(editor.tools().pointer()->ground(), infield + up * top, 4);
        editor.click(infield + up * top);
        QCOMPARE(editor.track()
                     .terrain->patches.at(patchOf(quadUnder(infield)))
                     ->quads[slotInPatch(quadUnder(infield))]
                     .surface,
                 Surface::Snow);
        editor.run("undo");
        editor.run("undo");
        QVERIFY(editor.track() == track);
    }

    void aNewRoadFollowsGeneratedLandAndGetsScenery() {
        Editor editor;
        editor.whenDialogOpens([](QWidget* dialog) {
            dialog->findChild<QPushButton*>("create")->click();
            return true;
        });
        editor.run("generateLand");
        QCOMPARE(editor.track().theme, "meadow");
        editor.key(Qt::Key_F3);
        editor.tools().take("arc-road");
        for (const Vec3& place :
             {Vec3{1500, 0, 1500}, {2700, 0, 1500}, {2700, 0, 2500}, {1500, 0, 2500}, {1500, 0, 1500}}) {
            editor.click(place);
        }
        const ArcRoad road = *editor.track().arcRoads.begin();
        QVERIFY(road.closed);
        for (const ArcStation& station : stationsOf(road)) {
            QVERIFY(std::abs(station.tangent.y) < 1.5 * steepestGradient);
            QVERIFY(std::abs(station.position.y - editor.track().terrain->heightAt(station.position)) < 45);
        }
        cleanRaceHash(baked(editor.track()).level);

        editor.key(Qt::Key_D, Qt::ShiftModifier);
        editor.chooseOption("sceneryKind", "Fence by the road");
        editor.drag({{1800, 0, 1440}, {2400, 0, 1440}});
        const auto isFenced = [](const RoadPoint& point) { return point.roadside.sides[0].contains("fence"); };
        QVERIFY(std::ranges::any_of(editor.track().arcRoads.begin()->points, isFenced));
        editor.drag({{1800, 0, 1440}, {2400, 0, 1440}}, Qt::ShiftModifier);
        QVERIFY(*editor.track().arcRoads.begin() == road);
    }

    void heightsAreChosenInAPreview() {
        Editor editor;
        const QString path = editor.ownFolder.filePath("heights.png");
        QImage picture(200, 200, QImage::Format_Grayscale8);
        forEachBetween(GridPoint{0}, GridPoint{199}, [&](const GridPoint& at) {
            picture.setPixelColor(at.x, at.y, QColor::fromHsv(0, 0, at.x < 100 ? at.y : 0));
        });
        picture.save(path);
        const auto reliefAfterClickAt = [&](const QPoint& pixel) {
            editor.answerFileDialog(path);
            editor.whenDialogOpens([=](QWidget* dialog) {
                if (dialog->findChild<QLabel*>("overview") == nullptr) {
                    return false;
                }
                dialog->findChild<QDoubleSpinBox*>("spacing")->setValue(30);
                QTest::mouseClick(dialog->findChild<QLabel*>("overview"), Qt::LeftButton, {}, pixel);
                dialog->findChild<QPushButton*>("create")->click();
                return true;
            });
            editor.run("importHeights");
            return editor.document().baked().level.ground.highest;
        };
        COMPARE_NEAR(reliefAfterClickAt({80, 190}), 68 * cellSize / 30 * 100 / 255, 1);
        QCOMPARE(reliefAfterClickAt({300, 190}), 0);
    }
};

CHICANE_TEST(widgets_terrain_tools_test, TerrainToolsTest, QApplication)

#include "terrain_tools_test.moc"
