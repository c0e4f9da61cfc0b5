#include "core/edits/tiles/generator.h"
#include "formats/io/files.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void closingAsksAboutUnsavedWork() {
        const QTemporaryDir folder;
        Editor editor;
        editor.click(middleOf(33, 33));
        editor.answerMessage("Cancel");
        QVERIFY(!editor.window.close());

        editor.answerMessage("Save");
        editor.answerFileDialog(folder.filePath("kept.track"));
        QVERIFY(editor.window.close());
        QCOMPARE(must(loadTrack(folder.filePath("kept.track"))).tiles.count(), 1);
    }

    void theFirstReleasesSettingsAreKept() {
        const QTemporaryDir folder;
        QByteArray settings = must(readFile(testFile("released/1/settings.ini")));
        settings.replace("/home/designer", testFile("released/1").toUtf8()).replace("snapGrid=true", "snapGrid=false");
        must(writeFile(folder.filePath("settings.ini"), settings));
        const Editor editor(folder.path());
        QCOMPARE(editor.profile.recentTracks(), QStringList{testFile("released/1/short.track")});
        QVERIFY(!editor.window.findChild<QAction*>("snapGrid")->isChecked());
        // That layout has the stamps in front, with its one stamp.
        QCOMPARE(editor.find<QWidget>("panelStamps")->findChild<QListWidget*>()->count(), 1);
    }

    void aFailedSaveSaysWhyAndKeepsTheMark() {
        QTemporaryDir folder;
        Editor editor;
        must(editor.document().saveAs(folder.filePath("a.track")));
        editor.click(middleOf(33, 33));
        QVERIFY(folder.remove());
        QString message;
        editor.answerMessage("OK", &message);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(message.contains("a.track: cannot write"));
        QVERIFY(editor.window.isWindowModified());
    }

    void savingTakesWhatIsStillBeingTyped() {
        const QTemporaryDir folder;
        Editor editor;
        must(editor.document().saveAs(folder.filePath("a.track")));
        editor.find<QLineEdit>("Name")->setFocus();
        QTest::keyClicks(editor.find<QLineEdit>("Name"), " road");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(must(loadTrack(folder.filePath("a.track"))).name, "a road");
    }

    void aBrokenFileLeavesTheOpenTrackAlone() {
        const QTemporaryDir folder;
        Editor editor;
        editor.window.open(samplePaths().front());
        must(writeFile(folder.filePath("bad.track"), "{\n\"format\" 1}"));
        QString message;
        editor.answerMessage("OK", &message);
        editor.window.open(folder.filePath("bad.track"));
        QVERIFY(message.contains("bad.track: line 2"));
        QCOMPARE(editor.track().name, "Riverside");
        QVERIFY(editor.document().path().isEmpty());
    }

    void theGeneratorPreviewsWhatItCreates() {
        Editor editor;
        bool previewFollowed = false;
        editor.whenDialogOpens([&](QWidget* dialog) {
            const QImage before = dialog->findChild<QLabel*>("preview")->pixmap().toImage();
            QTest::keyClick(dialog->findChild<QWidget*>("seed"), Qt::Key_Up);
            QTest::keyClick(dialog->findChild<QWidget*>("mode"), Qt::Key_Down);
            previewFollowed = dialog->findChild<QLabel*>("preview")->pixmap().toImage() != before;
            QTest::mouseClick(dialog->findChild<QWidget*>("create"), Qt::LeftButton);
            return true;
        });
        editor.key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(previewFollowed);
        QVERIFY(editor.window.isWindowModified());
        QVERIFY(editor.track() == must(generateTrack(*city(), {.seed = 2, .mode = RaceMode::Sprint})));
    }

    void aTrackWithErrorsIsNeitherDrivenNorExported() {
        const QTemporaryDir folder;
        Editor editor;
        editor.key(Qt::Key_F5);
        QVERIFY(editor.hint().contains("nowhere to start"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        editor.find<QLineEdit>("folder")->setText(folder.filePath("packs"));
        QTest::mouseClick(editor.find<QPushButton>("export"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(editor.find<QPlainTextEdit>("report")->toPlainText().contains("There is no start"),
                                 60'000);
        QVERIFY(!QFile::exists(folder.filePath("packs")));
    }
};

CHICANE_TEST(widgets_files_test, FilesTest, QApplication)
#include "files_test.moc"
