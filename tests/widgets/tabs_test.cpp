#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QTabBar>

using namespace chicane;
using namespace chicane::test;

class TabsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachTabHasItsOwnTrackAndHistoryAndTheyShareTheClipboard() {
        Editor editor;
        editor.window.open(samplePath("riverside"));
        QCOMPARE(editor.window.tabCount(), 1);
        const int tiles = editor.track().tiles.count();
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_C, Qt::ControlModifier);
        editor.key(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(editor.window.tabCount(), 2);
        editor.key(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(editor.track().tiles.count(), tiles);
        QVERIFY(editor.window.isWindowModified());

        editor.key(Qt::Key_Tab, Qt::ControlModifier);
        QCOMPARE(editor.track().name, "Riverside");
        QVERIFY(!editor.window.isWindowModified());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QTabBar* bar = editor.find<QTabBar>("tabs");
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(1).center());
        QCOMPARE(editor.track().tiles.count(), tiles);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.track().tiles.count(), 0);
    }

    void aFileIsOpenOnlyOnceAndTheLayoutIsShared() {
        Editor editor;
        const QString path = editor.ownFolder.filePath("a.track");
        must(saveTrack(loopTrack(), path));
        editor.window.open(path);
        editor.window.newTrack();
        editor.page().findChild<QDockWidget*>("panelMinimap")->close();
        editor.run("snapGrid");
        editor.window.open(path);
        QCOMPARE(editor.window.tabCount(), 2);
        QCOMPARE(editor.document().path(), path);
        QVERIFY(editor.page().findChild<QDockWidget*>("panelMinimap")->isHidden());
        QVERIFY(!editor.tools().snapping().grid);
    }

    void closingAsksAboutEachTabAndACancelLosesNothing() {
        Editor editor;
        editor.click(middleOf(33, 33));
        editor.window.newTrack();
        editor.click(middleOf(33, 33));
        const QDir recovery(editor.profile.recoveryFolder());
        QTRY_COMPARE(QDir(recovery.path()).entryList({"*.track"}).size(), 2);
        editor.whenDialogOpens([&](QWidget* dialog) {
            editor.answerMessage("Cancel");
            for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
                if (button->text() == "Discard") {
                    button->click();
                }
            }
            return true;
        });
        QVERIFY(!editor.window.close());
        QCOMPARE(QDir(recovery.path()).entryList({"*.track"}).size(), 2);

        for (const int left : {1, 0}) {
            editor.answerMessage("Discard");
            editor.run("closeTab");
            QTRY_COMPARE(QDir(recovery.path()).entryList({"*.track"}).size(), left);
            QCOMPARE(editor.window.tabCount(), 1);
            QCOMPARE(editor.track().tiles.count(), left);
        }
    }
};

CHICANE_TEST(widgets_tabs_test, TabsTest, QApplication)
#include "tabs_test.moc"
