#include "formats/packs/pack_reader.h"
#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QUrl>

using namespace chicane;
using namespace chicane::test;

class PackDialogTest : public QObject {
    Q_OBJECT

    QUrl m_browsed;

public Q_SLOTS:
    void browse(const QUrl& url) { m_browsed = url; }

private Q_SLOTS:
    void superTuxKartAndThePageAreOfferedButNotChosen() {
        const QTemporaryDir folder;
        must(saveTrack(loopTrack(), folder.filePath("loop.track")));
        Editor editor;
        must(editor.document().open(folder.filePath("loop.track")));
        editor.run("exportAs");
        QTRY_VERIFY_WITH_TIMEOUT(editor.find<QLabel>("webVerdict")->text().endsWith("no problems"), 60'000);
        for (const char* box : {"supertuxkartBox", "webBox"}) {
            QVERIFY(!editor.find<QCheckBox>(box)->isChecked());
            editor.find<QCheckBox>(box)->click();
        }
        editor.find<QAbstractButton>("export")->click();
        QVERIFY(QFile::exists(folder.filePath("packs/loop-supertuxkart.zip")) &&
                QFile::exists(folder.filePath("packs/loop.html")));
    }

    void theGameAndTheBrowserAreGivenTheOpenTrack() {
        Editor editor;
        standInFor("supertuxkart", editor.ownFolder.path(),
                   "cat \"${1#--trackdir=}${2#--track=}/track.xml\"\necho \"$@\"\n");
        editor.run("raceInSuperTuxKart");
        QVERIFY2(editor.notice("export").startsWith("There is no add-on"), qPrintable(editor.notice("export")));

        Track track = loopTrack();
        track.name = "Bell Lap";
        track.objects.put({"bell", "trigger", {238, 0, 170}, 90});
        editor.load(track);
        editor.run("raceInSuperTuxKart");
        QVERIFY2(editor.notice("export").contains("does nothing in SuperTuxKart"), qPrintable(editor.notice("export")));
        const QString log = editor.profile.trialFolder() + "/supertuxkart.log";
        QTRY_VERIFY(must(readFile(log)).contains("--laps=3"));
        QVERIFY(must(readFile(log)).contains(R"(name="Bell Lap")"));

        QDesktopServices::setUrlHandler("file", this, "browse");
        editor.run("playInBrowser");
        QDesktopServices::unsetUrlHandler("file");
        QVERIFY(editor.notice("export").endsWith(m_browsed.toLocalFile()));
        QVERIFY(must(readFile(m_browsed.toLocalFile())).contains(R"("name": "Bell Lap")"));
    }

    void aPackIsOrderedMeasuredSavedAndExportedAlikeByTheCommandLine() {
        const QTemporaryDir folder;
        must(saveTrack(loopTrack(), folder.filePath("loop.track")));
        Track tooWide = roadTrack(
            {{{2, 65}, {10, 65}, {10, 2}, {20, 2}, {20, 65}, {30, 65}}, {{10, 65}, {10, 128}, {20, 128}, {20, 65}}},
            140);
        tooWide.name = "Drag <b>strip</b>";
        must(saveTrack(tooWide, folder.filePath("long.track")));
        Editor editor;
        must(editor.document().open(folder.filePath("loop.track")));
        editor.run("exportAs");
        const auto click = [&](const char* name) { editor.find<QAbstractButton>(name)->click(); };
        const auto verdict = [&](const QString& target) { return editor.find<QLabel>(target + "Verdict")->text(); };
        const auto report = [&] { return editor.find<QPlainTextEdit>("report")->toPlainText(); };
        QTRY_VERIFY_WITH_TIMEOUT(verdict("virtualboy").endsWith("KiB, no problems"), 60'000);

        editor.answerFileDialog(folder.filePath("long.track"));
        click("addTracks");
        editor.find<QListWidget>("tracks")->setCurrentRow(1);
        click("trackUp");
        QTRY_VERIFY_WITH_TIMEOUT(verdict("virtualboy").startsWith("1 problem. Drag <b>strip</b>: Segment"), 60'000);
        click("virtualboyBox");
        editor.find<QLineEdit>("author")->setText("Zoë \"Z\"");
        click("export");
        QVERIFY2(report().startsWith("Exported 2 files") && report().contains("not the Switch scene"),
                 qPrintable(report()));
        const QByteArray image = must(readFile(folder.filePath("packs/loop.romfs")));
        QCOMPARE(must(loadPackLevels(folder.filePath("packs/loop.romfs"))).front().name, tooWide.name);
        QVERIFY(image.contains(R"("author": "Zoë \"Z\"")"));
        COMPARE_NEAR(verdict("switch").section(' ', 0, 0).toDouble(), static_cast<double>(image.size()) / (1 << 20),
                     0.06);

        editor.answerFileDialog(folder.filePath("cup"));
        click("saveSettings");
        QVERIFY(QDir(folder.filePath("packs")).removeRecursively());
        QCOMPARE(runProgram(CHICANE_PROGRAM_DIR "/chicane", {"export", folder.filePath("cup.pack")}, "/").exitCode, 0);
        QVERIFY(must(readFile(folder.filePath("packs/loop.romfs"))) == image);
        QVERIFY(!QFile::exists(folder.filePath("packs/loop.vb")));

        click("removeTrack");
        editor.find<QLineEdit>("author")->clear();
        editor.answerFileDialog(folder.filePath("cup.pack"));
        click("loadSettings");
        QCOMPARE(editor.find<QLineEdit>("author")->text(), "Zoë \"Z\"");
        QVERIFY(editor.find<QListWidget>("tracks")->item(1)->text().endsWith("(open in the editor)"));
    }

    void aSceneIsOpenedAndPaved() {
        SKIP_WITHOUT_DATA();
        Editor editor;
        QString message;
        editor.answerMessage("OK", &message);
        editor.window.open(dataPath("aerracers/LevelDesign05-05WP.aerscene"));
        QVERIFY(message.contains("Lay Road") && editor.track().waypoints.size() == 30);
        editor.run("layRoad");
        QCOMPARE(editor.track().arcRoads.size(), 1U);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.track().arcRoads.empty());
    }
};

CHICANE_TEST(widgets_pack_dialog_test, PackDialogTest, QApplication)
#include "pack_dialog_test.moc"
