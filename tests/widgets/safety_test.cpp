#include "formats/io/files.h"
#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QProcess>
#include <QScopeGuard>

#include <clocale>

using namespace chicane;
using namespace chicane::test;

/// Ways to lose work, none of which may succeed.
class SafetyTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000; ///< ms

    static QStringList copiesIn(const QString& folder) { return QDir(folder).entryList({"*.track"}, QDir::Files); }

    /// As git does it.
    static void replaceOnDisk(const QString& path, const std::string& text) {
        QFile::remove(path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text.c_str()) == std::ssize(text));
    }

private Q_SLOTS:
    void workIsRecoveredAfterAKillDespiteJunk() {
        if (QGuiApplication::platformName() != "xcb") {
            QSKIP("xdotool works only on X11.");
        }
        const QTemporaryDir folder;
        const QString profile = folder.filePath("chicane-editor");
        const QDir recovery(profile + "/recovery");
        const QString path = folder.filePath("a.track");
        must(saveTrack({}, path));
        QVERIFY(recovery.mkpath("folder.track"));
        must(writeFile(recovery.filePath("notes.txt"), "junk"));
        must(writeFile(recovery.filePath("alone.track.lock"), "junk"));

        QProcess victim;
        victim.start("env", {"XDG_CONFIG_HOME=" + folder.path(), "XDG_DATA_HOME=" + folder.path(),
                             CHICANE_PROGRAM_DIR "/chicane-editor", path});
        const auto paint = [] {
            return QProcess::execute("xdotool", {"mousemove", "300", "300", "click", "1", "sleep", "0.3"}) == 0;
        };
        QVERIFY(QTest::qWaitFor([&] { return paint() && !copiesIn(recovery.path()).isEmpty(); }, patience));
        QVERIFY(findOrphans(recovery.path()).empty());
        victim.kill();
        victim.waitForFinished();
        must(writeFile(recovery.filePath("broken.track"), "{"));

        Editor editor(profile);
        QString question;
        editor.answerMessage("Recover", &question);
        editor.window.offerRecovery();
        QVERIFY(question.contains(path) && editor.notice("recovery").contains("broken.track: line 1"));
        QVERIFY(editor.document().path() == path && editor.window.isWindowModified());
        QVERIFY(editor.track().tiles.count() == 1 && editor.track().unknown.empty());
        QCOMPARE(copiesIn(recovery.path()).size(), 1);
        QCOMPARE(must(loadTrack(path)).tiles.count(), 0);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY(copiesIn(recovery.path()).isEmpty());
    }

    void aCopyStaysUntilItIsRecoveredOrDiscarded() {
        const QTemporaryDir folder;
        const QString recovery = folder.filePath("recovery");
        {
            Editor editor(folder.path());
            editor.click(middleOf(33, 33));
            QTRY_COMPARE_WITH_TIMEOUT(copiesIn(recovery).size(), 1, patience);
        }
        {
            Editor editor(folder.path());
            editor.answerMessage("Later");
            editor.window.offerRecovery();
            QCOMPARE(editor.track().tiles.count(), 0);
            editor.answerMessage("Recover");
            editor.window.offerRecovery();
            QVERIFY(editor.track().tiles.count() == 1 && editor.window.isWindowModified());
            editor.answerMessage("Discard");
            QVERIFY(editor.window.close());
        }
        QVERIFY(QDir(recovery).isEmpty());
    }

    void anOldCopyDoesNotTakeThePlaceOfANewerFile() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.track");
        {
            Editor editor(folder.path());
            must(editor.document().saveAs(path));
            editor.click(middleOf(33, 33));
            QTRY_COMPARE_WITH_TIMEOUT(copiesIn(folder.filePath("recovery")).size(), 1, patience);
        }
        must(saveTrack(loopTrack(), path));
        QFile file(path);
        QVERIFY(file.open(QIODevice::Append) &&
                file.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        Editor editor(folder.path());
        QString question;
        editor.answerMessage("Recover", &question);
        editor.window.offerRecovery();
        QVERIFY(question.contains("saved since") && editor.track().tiles.count() == 1 &&
                editor.document().path().isEmpty());
    }

    void aFailedAutosaveIsVisible() {
        Editor editor;
        must(writeFile(editor.profile.recoveryFolder(), "in the way"));
        editor.click(middleOf(33, 33));
        QTRY_VERIFY_WITH_TIMEOUT(editor.notice("autosave").contains(editor.profile.recoveryFolder()), patience);
        QVERIFY(QFile::remove(editor.profile.recoveryFolder()));
        editor.click(middleOf(35, 35));
        QTRY_VERIFY_WITH_TIMEOUT(editor.notice("autosave").isEmpty(), patience);
    }

    void aFileChangedOnDiskIsFollowed() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.track");
        must(saveTrack(loopTrack(), path));
        Editor editor;
        editor.window.open(path);
        const Box view = editor.plan().projection().visible();
        for (const char* name : {"park", "diner"}) {
            replaceOnDisk(path, writeTrack(withTile(loopTrack(), {4, 4}, name)));
            QTRY_COMPARE_WITH_TIMEOUT(tileAt(editor.track(), {4, 4}), name, patience);
            QVERIFY(!editor.window.isWindowModified() && editor.plan().projection().visible() == view);
        }

        replaceOnDisk(path, "{\n<<<<<<< HEAD\n");
        QTRY_VERIFY_WITH_TIMEOUT(editor.notice("disk").contains("line 2: this is a merge conflict marker"), patience);
        QVERIFY(tileAt(editor.track(), {4, 4}) == "diner" && editor.window.isWindowModified());
        QFile::remove(path);
        QTRY_VERIFY_WITH_TIMEOUT(editor.notice("disk").contains("no longer on disk"), patience);
        replaceOnDisk(path, writeTrack(loopTrack()));
        QTRY_VERIFY_WITH_TIMEOUT(editor.track() == loopTrack() && !editor.window.isWindowModified(), patience);
    }

    void withUnsavedEditsTheDesignerChooses_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("tiles");
        QTest::newRow("merge") << "Merge Both" << "park dead-end@180";
        QTest::newRow("reload") << "Reload" << "park ";
        QTest::newRow("keep") << "Keep Mine" << " dead-end@180";
    }

    void withUnsavedEditsTheDesignerChooses() {
        QFETCH(QString, answer);
        QFETCH(QString, tiles);
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.track");
        const Track theirs = withTile(loopTrack(), {4, 4}, "park");
        must(saveTrack(loopTrack(), path));
        Editor editor;
        editor.window.open(path);
        editor.click(middleOf(6, 4));
        const Track mine = editor.track();

        // Saving at once, before the watch has fired, must not write over the change unasked.
        replaceOnDisk(path, writeTrack(theirs));
        editor.answerMessage("Not Now");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(must(loadTrack(path)) == theirs && editor.track() == mine);
        editor.answerMessage(answer);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(tileAt(editor.track(), {4, 4}) + " " + tileAt(editor.track(), {6, 4}), tiles.toStdString());
        QVERIFY(must(loadTrack(path)) == (answer == "Keep Mine" ? mine : theirs));
        QCOMPARE(editor.window.isWindowModified(), answer == "Merge Both");
        editor.document().history().setIndex(1);
        QVERIFY(editor.track() == mine);
    }

    void aTrackWithoutItsTileSetLosesNoTile() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.track");
        Track track = sample("riverside").track;
        track.tileSets["city"] = folder.filePath("art/city.tileset").toStdString();
        must(saveTrack(track, path));
        Editor editor;
        editor.window.open(path);
        QCOMPARE(editor.document().problems().front().rule, "missing-tile");
        const auto placeholderPixels = [](const QImage& image) {
            int count = 0;
            for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
                const QColor colour = image.pixelColor(pixel % image.width(), pixel / image.width());
                count += std::min(colour.red(), colour.blue()) > colour.green() + 40 ? 1 : 0;
            }
            return count;
        };
        QVERIFY(placeholderPixels(editor.plan().grab().toImage()) > 5000 &&
                placeholderPixels(editor.settledPicture()) > 5000);

        editor.key(Qt::Key_J);
        editor.click(editor.plan().projection().centre);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        editor.key(Qt::Key_W, Qt::ControlModifier);
        QTRY_COMPARE(editor.track().tiles.count(), 0);
        copyCitySet(folder.filePath("art"));
        editor.window.open(path);
        QVERIFY(editor.track().tiles == track.tiles);
        QCOMPARE(editor.track().ramps.size(), track.ramps.size() + 1);
        QVERIFY(!hasErrors(editor.document().problems()));
        QVERIFY(placeholderPixels(editor.settledPicture()) < 1000);
    }

    void aDecimalCommaReachesNeitherTheFileNorTheValue() {
        const QTemporaryDir folder;
        QCOMPARE(runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.filePath("de_DE.UTF-8")}).exitCode, 0);
        Track track = loopTrack();
        track.ramps.put({"r", {1234.5, 0, 170.25}, 90, 24, 17, 1.5});
        const std::string plain = writeTrack(track);

        qputenv("LOCPATH", QFile::encodeName(folder.path()));
        const auto restore = qScopeGuard([] {
            qunsetenv("LOCPATH");
            std::setlocale(LC_ALL, "");
            QLocale::setDefault(QLocale::system());
        });
        QVERIFY(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr && *std::localeconv()->decimal_point == ',');
        QLocale::setDefault(QLocale(QLocale::German));
        track.ramps.put({"r", {7, 0, 170.25}, 90});
        Editor editor;
        editor.load(must(readTrack(writeTrack(track))));
        editor.document().select(Selection::of({Category::Ramp, "r"}));
        editor.type("Height", "1,5 u");
        editor.type("X", "1234.5 u");
        must(editor.document().saveAs(folder.filePath("a.track")));
        QCOMPARE(must(readFile(folder.filePath("a.track"))).toStdString(), plain);
    }
};

CHICANE_TEST(widgets_safety_test, SafetyTest, QApplication)
#include "safety_test.moc"
