#include "formats/track/tile_set_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/lab/event_slider.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeView>

using namespace chicane;
using namespace chicane::test;

class ObjectToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCoinIsDefinedLaidInARowAndCollected() {
        Editor editor;
        editor.load(roadTrack({{{2, 2}, {14, 2}}}));
        editor.key(Qt::Key_K, Qt::ShiftModifier);
        editor.clickButton("newType");
        editor.type("Type name", "coin");
        editor.pressButton("addProperty");
        editor.type("Default", "5");
        editor.pressButton("closeTypes");
        QVERIFY(editor.track().objectTypes.at("coin").properties.at(0).usual == PropertyValue(5.0));

        editor.chooseOption("laying", "racing line");
        editor.find<QSpinBox>("rowCount")->setValue(20);
        const int steps = editor.document().history().count();
        editor.drag({middleOf(4, 2), middleOf(8, 2), middleOf(12, 2)});
        QCOMPARE(editor.document().history().count(), steps + 1);
        QCOMPARE(std::ranges::count(editor.track().objects, "coin", &PlacedObject::type), 20);

        editor.key(Qt::Key_F5);
        editor.game().pressKey(Qt::Key_V);
        editor.game().pressKey(Qt::Key_W);
        for (int frame = 0; frame < 2000 && !editor.game().session().isOver(); ++frame) {
            editor.game().advance(0.02);
        }
        QCOMPARE(editor.game().session().pickupsOf(0).at(0), 20);
        QCOMPARE(std::ranges::count(editor.game().session().eventLog(), "Take coin", &LoggedEvent::text), 20);
        QVERIFY(editor.game().settings().showsEvents());
        editor.key(Qt::Key_Escape);
        editor.window.findChild<QDockWidget*>("panelTimeline")->raise();
        QCoreApplication::processEvents();
        const auto* slider = editor.find<EventSlider>("timeline");
        std::set<QString> marked;
        for (int x = 0; x < slider->width(); ++x) {
            for (const QString& line : slider->eventsAt(x).filter("Take coin")) {
                marked.insert(line);
            }
        }
        QCOMPARE(marked.size(), 20U);
    }

    void renamingAndRetypingAreOneStepEach() {
        Editor editor;
        editor.load(coinTrack());
        editor.tools().placeType("coin");
        editor.run("editTypes");
        editor.find<QListWidget>("typeProperties")->setCurrentRow(1);
        editor.type("Property name", "worth");
        editor.chooseOption("Holds", "Text");
        QVERIFY(editor.track().objects.find("c1")->tags.properties.at("worth") == PropertyValue("10"));
        editor.type("Property name", "metal");
        QVERIFY(editor.find<QLabel>("typeMessage")->text().contains("Two properties are named"));
        QCOMPARE(editor.document().history().count(), 2);
        editor.pressButton("deleteType");
        QCOMPARE(editor.track().objects.size(), 1U);
        editor.document().history().setIndex(0);
        QVERIFY(editor.track() == coinTrack());
    }

    void aTypeMovesToATileSetAndIsEditedThere() {
        const QTemporaryDir folder;
        copyCitySet(folder.path());
        Track track = coinTrack();
        track.tileSets["city"] = folder.filePath("city.tileset").toStdString();
        Editor editor;
        editor.load(track);
        editor.tools().placeType("coin");
        editor.run("editTypes");
        editor.chooseOption("Kept in", "city");
        editor.type("Type name", "gem");
        QVERIFY(editor.track().objectTypes.empty() && editor.track().objects.find("c1")->type == "gem");
        QVERIFY(must(loadTileSet(folder.filePath("city.tileset"))).objectTypes.contains("gem") &&
                editor.document().problems().empty());
        editor.document().history().setIndex(0);
        QVERIFY(editor.track() == track && must(loadTileSet(folder.filePath("city.tileset"))).objectTypes.empty());
    }

    void theInspectorHasTheRightControlForEachProperty() {
        Editor editor;
        editor.load(coinTrack());
        editor.tools().take("select");
        editor.click({520, 0, 182});
        const auto values = [&] { return editor.track().objects.find("c2")->tags.properties; };
        editor.type("value", "77");
        editor.type("weight", "2,5");
        editor.type("motto", "<b>");
        editor.type("tint", "gold");
        editor.find<QAbstractButton>("hidden")->click();
        editor.chooseOption("next", "First <coin>");
        editor.pressButton("Reset metal");
        QVERIFY(values() == (Properties{{"value", 77.0},
                                        {"weight", 2.5},
                                        {"motto", "<b>"},
                                        {"tint", "#ffd700"},
                                        {"hidden", true},
                                        {"next", "c1"}}));
        QVERIFY(!editor.find<QAbstractButton>("Reset metal")->isEnabled());
        QCOMPARE(editor.find<QDoubleSpinBox>("value")->maximum(), 100);
        editor.type("Width", "20 u");
        QCOMPARE(editor.track().objects.find("c2")->width, 20);
        editor.chooseOption("Type", "pickup");
        QVERIFY(values() == (Properties{{"value", 77.0}}));
    }

    void aBarrierIsLinkedToAPathWithADrag() {
        Editor editor;
        editor.load(loopTrack());
        editor.key(Qt::Key_P, Qt::ShiftModifier);
        editor.click(middleOf(4, 4));
        editor.click(middleOf(7, 4));
        editor.key(Qt::Key_Return);
        editor.key(Qt::Key_K, Qt::ShiftModifier);
        auto* palette = editor.find<QListWidget>("objectPalette");
        QTest::mouseClick(palette->viewport(), Qt::LeftButton, {},
                          palette->visualItemRect(palette->findItems("moving-barrier", {}).at(0)).center());
        editor.click(middleOf(5, 3));
        editor.drag({middleOf(5, 3), middleOf(6, 4)}, Qt::ShiftModifier);
        QVERIFY(editor.track().objects.begin()->tags.properties.at("path") ==
                PropertyValue(editor.track().paths.begin()->id));
        QVERIFY(editor.document().baked().level.objectIndex->hasMovers() && editor.document().problems().empty());
    }

    void theOutlinerSearchesNamesTypesAndValues() {
        Editor editor;
        editor.load(coinTrack());
        editor.window.findChild<QWidget*>("panelOutliner")->raise();
        for (const auto& [words, count] :
             {std::pair("coin", 2U), {"COIN silver", 1U}, {"value=10", 1U}, {"nothing", 0U}}) {
            editor.type("outlinerSearch", words);
            QCOMPARE(editor.document().selection().objects.size(), count);
        }
    }
};

CHICANE_TEST(widgets_object_tools_test, ObjectToolsTest, QApplication)
#include "object_tools_test.moc"
