#include "formats/io/files.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/support/free_roads.h"
#include "tests/support/testing.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/panels/profile_panel.h"
#include <QInputDialog>
#include <QListWidget>

using namespace chicane;
using namespace chicane::test;

namespace {

const ArcRoad& ovalIn(const Editor& editor) {
    return *editor.track().arcRoads.find("oval");
}

void openOval(Editor& editor, const std::string& style = {}) {
    editor.load(trackOfRoads({ovalRoad(style)}));
    editor.run("showPlan");
    editor.key(Qt::Key_A);
    editor.plan().frame({{200, 0, 200}, {1600, 0, 900}});
}

void answerInput(Editor& editor, const std::function<void(QInputDialog&)>& fill) {
    editor.whenDialogOpens([fill](QWidget* dialog) {
        auto* input = qobject_cast<QInputDialog*>(dialog);
        if (input != nullptr) {
            fill(*input);
            input->accept();
        }
        return input != nullptr;
    });
}

bool isLabelled(const Editor& editor, const QString& words) {
    const Overlay overlay = editor.tools().overlay(editor.track().size().bounds());
    return std::ranges::any_of(overlay.labels, [&](const Overlay::Label& label) { return label.text.contains(words); });
}

} // namespace

class RoadToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCircuitWithAPitLaneIsSketchedAndIsReadyToRace() {
        Editor editor;
        editor.run("showPlan");
        editor.key(Qt::Key_A, Qt::ShiftModifier);
        editor.chooseOption("roadStyle", "circuit");
        editor.plan().frame({{200, 0, 200}, {1600, 0, 900}});
        std::vector<Vec3> stroke;
        const std::vector<ArcStation> stations = stationsOf(ovalRoad());
        std::ranges::transform(cutsOf(stations, 40), std::back_inserter(stroke),
                               [&](std::size_t cut) { return flat(stations[cut].position); });
        editor.drag(stroke);
        const ArcRoad circuit = *editor.track().arcRoads.begin();
        QVERIFY(circuit.closed && circuit.style == "circuit" && circuit.points.size() < 10 &&
                editor.track().markers.size() == 1);

        editor.clickButton("sketch");
        editor.click({600, 0, 400}, Qt::ShiftModifier);
        editor.click({780, 0, 330});
        editor.drag({{1000, 0, 320}, {1030, 0, 320}});
        editor.click({1220, 0, 405});
        QCOMPARE(editor.track().arcRoads.size(), 2U);
        QVERIFY(editor.document().finishChecking());
        QCOMPARE(editor.document().baked().level.route->forkCount(), 1);
        QCOMPARE(errorRules(editor.track()), "");
    }

    void aStretchIsSelectedMovedAndLosesItsBarrier() {
        Editor editor;
        openOval(editor, "street");
        const Vec3 grid = editor.track().markers.begin()->position;
        editor.click({500, 0, 400});
        QVERIFY(isLabelled(editor, "Radius 66.7 m: flat out"));
        editor.click({1300, 0, 400}, Qt::ShiftModifier);
        editor.drag({{500, 0, 400}, {500, 0, 340}});
        QVERIFY(ovalIn(editor).points[0].position.z == 340 && ovalIn(editor).points[1].position.z == 340);
        COMPARE_NEAR(editor.track().markers.begin()->position.z, grid.z - 60, 0.01);
        editor.chooseOption("Left barrier", "Off");
        QVERIFY(!ovalIn(editor).points[0].bands.sides[0].at("barrier") &&
                ovalIn(editor).points[1].bands == SideSwitches{});
        editor.run("undo");
        editor.run("undo");
        QVERIFY(editor.track() == trackOfRoads({ovalRoad("street")}));
    }

    void aRadiusIsTypedAndTheRoadIsScaled() {
        Editor editor;
        openOval(editor);
        editor.click({1300, 0, 800});
        editor.type("Length", "300 u");
        editor.type("Radius right", "90 u");
        QVERIFY(isLabelled(editor, "km/h"));
        COMPARE_NEAR(ArcPiece(ovalIn(editor).points[1], ovalIn(editor).points[2]).leastRadius(), 90, 0.1);
        const double length = lengthOf(ovalIn(editor));
        answerInput(editor, [](QInputDialog& input) { input.setDoubleValue(50); });
        editor.run("scale");
        COMPARE_NEAR(lengthOf(ovalIn(editor)), length / 2, 0.1);
    }

    void theProfileEditsHeightsAndBanks() {
        Editor editor;
        openOval(editor);
        editor.run("panelProfile");
        QTRY_VERIFY(editor.find<ProfilePanel>("profile")->height() > 120);
        auto* profile = editor.find<ProfilePanel>("profile");
        for (const auto row : {ProfilePanel::Row::Height, ProfilePanel::Row::Bank}) {
            const QPoint handle = profile->handleOf(1, row).toPoint();
            QTest::mousePress(profile, Qt::LeftButton, {}, handle);
            QTest::mouseMove(profile, handle - QPoint(0, 15));
            QTest::mouseRelease(profile, Qt::LeftButton, {}, handle - QPoint(0, 15));
            COMPARE_NEAR(profile->handleOf(1, row).y(), handle.y() - 15, 3);
        }
        QVERIFY(ovalIn(editor).points[1].position.y > 2 && ovalIn(editor).points[1].bankDegrees > 2);
        QCOMPARE(editor.document().history().count(), 2);
        QVERIFY(editor.track().markers.begin()->position.y > 1);
    }

    void aStyleIsEditedAndSharedInATileSet() {
        Editor editor;
        const QString set = editor.ownFolder.filePath("team.tileset");
        must(writeFile(set, QByteArray::fromStdString(writeTileSet({}))));
        Track track = trackOfRoads({ovalRoad("circuit")});
        track.tileSets["team"] = set.toStdString();
        editor.load(track);
        editor.document().select(Selection::of(refOf(ovalIn(editor))));
        editor.run("editStyles");
        editor.type("Style name", "club");
        editor.find<QListWidget>("styleBands")->setCurrentRow(3);
        editor.chooseOption("Band's surface", "Ice");
        QVERIFY(ovalIn(editor).style == "club" &&
                editor.track().roadStyles.at("club").bands[3].surface == Surface::Ice);
        editor.chooseOption("Kept in", "team");
        QVERIFY(editor.track().roadStyles.empty() && must(loadTileSet(set)).roadStyles.contains("club"));
        QVERIFY(editor.document().baked().styles->of(ovalIn(editor)).bands[3].surface == Surface::Ice);
        editor.pressButton("deleteStyle");
        QVERIFY(ovalIn(editor).style.empty() && must(loadTileSet(set)).roadStyles.empty());
    }

    void aPictureIsScaledByTwoPointsAndSavedWithTheTrack() {
        Editor editor;
        editor.run("showPlan");
        QImage picture(400, 200, QImage::Format_RGB32);
        picture.fill(Qt::magenta);
        QVERIFY(picture.save(editor.ownFolder.filePath("map.png")));
        editor.answerFileDialog(editor.ownFolder.filePath("map.png"));
        editor.run("choosePicture");
        const QColor seen = editor.plan().grab().toImage().pixelColor(editor.plan().rect().center() + QPoint(9, 9));
        QVERIFY(seen.red() > 180 && seen.green() < 60);
        const ReferencePicture laid = editor.track().reference.value();
        editor.drag({laid.corner + Vec3{100, 0, 100} * laid.unitsPerPixel,
                     laid.corner + Vec3{300, 0, 100} * laid.unitsPerPixel});
        QVERIFY(isLabelled(editor, " m"));
        answerInput(editor, [](QInputDialog& input) { input.setDoubleValue(1000); });
        editor.clickButton("scalePicture");
        COMPARE_NEAR(editor.track().reference.value().unitsPerPixel, 15, 0.1);
        COMPARE_NEAR(editor.track().size().bounds().size().x, 6000, 1.5 * cellSize);
        must(editor.document().saveAs(editor.ownFolder.filePath("a.track")));
        VERIFY_CONTAINS(must(readFile(editor.document().path())).toStdString(), R"("file": "map.png")");
    }

    void aFileOfSeveralCircuitsAsksWhich() {
        Editor editor;
        const QString path = editor.ownFolder.filePath("plans.svg");
        must(writeFile(path, R"(<svg><circle id="small" r="60"/><circle id="large" r="150"/></svg>)"));
        answerInput(editor, [](QInputDialog& input) { input.setTextValue(input.comboBoxItems().back()); });
        editor.window.open(path);
        QCOMPARE(editor.track().name, "large");
        VERIFY_CONTAINS(editor.notice("import").toStdString(), "large is open as a new track: 94");
        QVERIFY(editor.document().isModified() && editor.document().path().isEmpty());
    }
};

CHICANE_TEST(widgets_road_tools_test, RoadToolsTest, QApplication)
#include "road_tools_test.moc"
