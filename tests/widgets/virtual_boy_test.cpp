#include "formats/io/files.h"
#include "tests/widgets/editor_driver.h"

#include "tests/support/stunts.h"
#include <QLabel>
#include <QTreeWidget>

using namespace chicane;
using namespace chicane::test;

namespace {

std::set<QRgb> coloursOn(QWidget& view, Look look) {
    const QImage screen = view.grab(consoleScreenIn(view.rect(), look).toRect().adjusted(2, 2, -2, -2)).toImage();
    std::set<QRgb> colours;
    for (int row = 0; row < screen.height(); ++row) {
        for (int column = 0; column < screen.width(); ++column) {
            colours.insert(screen.pixel(column, row) & 0xFFFFFF);
        }
    }
    return colours;
}

bool areFourShadesOfRed(const std::set<QRgb>& colours) {
    return colours.size() == 4 && std::ranges::all_of(colours, [](QRgb colour) { return (colour & 0xFFFF) == 0; });
}

} // namespace

class VirtualBoyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cutsAreMovedAddedAndRemovedAndThePanelFollows() {
        Editor editor;
        editor.load(roadTrack({{{2, 2}, {16, 2}, {16, 8}, {2, 8}, {2, 2}}}));
        editor.run("showBudgets");
        QCoreApplication::processEvents();
        const auto stage = [&] { return must(editor.tools().cutTool().stage()); };
        const auto cutBefore = [&](int segment) {
            return stage()->course.stations()[stage()->segments[segment].firstStation].from;
        };
        const auto redPatches = [&] {
            return editor.tools().overlay(editor.plan().projection().visible()).patches.size();
        };
        const int count = stage()->segmentCount();
        const std::size_t patches = redPatches();
        const QLabel* summary = editor.find<QLabel>("budgetSummary");
        QVERIFY(summary->text().contains("It fits"));
        QCOMPARE(editor.find<QTreeWidget>("budgets")->topLevelItemCount(), count);

        editor.clickButton("segments");
        const Vec3 first = cutBefore(1);
        const Vec3 third = cutBefore(3);
        editor.drag({first, first - Vec3{34, 0, 0}});
        COMPARE_NEAR(cutBefore(1), first - Vec3(34, 0, 0), 1);
        QVERIFY(cutBefore(3) == third && stage()->segmentCount() == count);
        editor.click(first - Vec3{136, 0, 0});
        QCOMPARE(stage()->segmentCount(), count + 1);

        for (int removed = 0; removed < 4; ++removed) {
            editor.click(cutBefore(1));
            editor.key(Qt::Key_Delete);
        }
        QCOMPARE(stage()->segmentCount(), count - 3);
        QTRY_VERIFY(summary->text().contains("does not fit"));
        QVERIFY(editor.find<QTreeWidget>("budgets")->topLevelItem(0)->text(0).contains("pool blocks of 350"));
        QVERIFY(redPatches() > patches + 20);

        editor.clickButton("cutAutomatically");
        QTRY_VERIFY(summary->text().contains("It fits"));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(stage()->segmentCount(), count - 3);
    }

    void theLookIsFourShadesOfRedInTheViewAndInThePlayTest() {
        Editor editor;
        editor.load(sample("riverside").track);
        editor.key(Qt::Key_F4);
        const Vec3 start = editor.document().baked().level.route->waypoints.front().position;
        editor.viewport().frame(Box{start, start}.grown(150));
        QTest::mouseMove(editor.window.windowHandle(), {1, 1});
        editor.key(Qt::Key_F9);
        QVERIFY(areFourShadesOfRed(coloursOn(editor.viewport(), Look::Mono)));

        editor.key(Qt::Key_F5);
        GameView& view = *editor.page().workspace().gameView();
        const auto afterFrames = [&view](Look look) {
            const int wanted = view.frameCount() + 2;
            return QTest::qWaitFor([&] { return view.frameCount() >= wanted; }) ? coloursOn(view, look)
                                                                                : std::set<QRgb>{};
        };
        QVERIFY(areFourShadesOfRed(afterFrames(Look::Mono)));
        editor.run("lookSideBySide");
        QVERIFY(areFourShadesOfRed(afterFrames(Look::SideBySide)));
        editor.run("lookAnaglyph");
        QVERIFY(afterFrames(Look::Anaglyph).contains(0x00FFFF));
        editor.run("lookAnaglyph");
        QVERIFY(afterFrames(Look::Mono).size() > 100);
    }

    void thePreviewHoldsOnlyTheSegmentsRoundTheRacer() {
        const Baked track = sample("riverside");
        const auto stage = std::make_shared<const vb::Stage>(must(vb::layOutStage(track.level, {})));
        Residents residents(*track.level.route, stage);
        for (const vb::Stretch& station : stage->course.stations()) {
            for (int frame = 0; frame <= CHICANE_FREEING_FRAMES; ++frame) {
                residents.follow(station.middle() + up * rideHeight, true);
            }
            QCOMPARE(std::ssize(residents.lines()), stage->windowAt(stage->segmentOf(station.station)).load.lines);
        }
    }

    void thePanelNamesAStuntThatIsLost() {
        Editor editor;
        editor.load(withPiece(longOval(), StuntPiece::Loop));
        editor.run("showBudgets");
        QTRY_COMPARE_WITH_TIMEOUT(
            editor.find<QTreeWidget>("budgets")->findItems("cannot play this loop", Qt::MatchContains).size(), 1,
            30'000);
    }

    void theEmulatorIsGivenTheRomOrTheDesignerAReason() {
        Editor editor;
        standInFor("mednafen", editor.ownFolder.path(),
                   "for last; do :; done\ncp \"$last\" \"$MEDNAFEN_HOME/played\"\n");
        editor.key(Qt::Key_F9, Qt::ShiftModifier);
        QVERIFY2(editor.hint().startsWith("There is no ROM"), qPrintable(editor.hint()));

        editor.load(loopTrack());
        editor.key(Qt::Key_F9, Qt::ShiftModifier);
        QTRY_COMPARE(QFileInfo(editor.profile.emulatorFolder() + "/played").size(), 65536);
        QVERIFY(editor.notice("export").contains("X accelerates"));
    }
};

CHICANE_TEST(widgets_virtual_boy_test, VirtualBoyTest, QApplication)
#include "virtual_boy_test.moc"
