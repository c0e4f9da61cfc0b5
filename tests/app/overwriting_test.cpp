#include "formats/track/track_file.h"
#include "tests/support/command_line.h"

#include <QDir>

using namespace chicane;
using namespace chicane::test;

/// What the commands do to files that are already there.
class OverwritingTest : public QObject, CommandLine {
    Q_OBJECT

    void saveLoop(const QString& path, const std::string& name) const {
        Track track = loopTrack();
        track.name = name;
        must(saveTrack(track, at(path)));
    }

private Q_SLOTS:
    void newAndGenerateNeedForce() {
        for (const char* command : {"new", "generate"}) {
            saveLoop("mine.track", "Mine");
            const QByteArray mine = bytesAt("mine.track");
            const Run run = chicane({command, "-o", "mine.track"});
            QCOMPARE(run.exitCode, 2);
            VERIFY_CONTAINS(run.err, "--force");
            QCOMPARE(bytesAt("mine.track"), mine);
            json({command, "-o", "mine.track", "--force"});
            QVERIFY(bytesAt("mine.track") != mine);
        }
    }

    void convertKeepsEachTrackThatItReplaces() {
        for (const char* name : {"one", "two", "three"}) {
            saveLoop(name + QString(".track"), name);
        }
        QVERIFY(json({"convert", "one.track", "onto.track"})["backup"].isUndefined());
        QVERIFY(json({"convert", "one.track", "onto.track"})["backup"].isUndefined());
        QCOMPARE(json({"convert", "two.track", "onto.track"})["backup"].toString(), "onto.track.bak");
        QCOMPARE(json({"convert", "three.track", "onto.track"})["backup"].toString(), "onto.track.2.bak");
        QCOMPARE(bytesAt("onto.track.bak"), bytesAt("one.track"));
        QCOMPARE(bytesAt("onto.track.2.bak"), bytesAt("two.track"));
    }

    void aSymbolicLinkIsWrittenThrough() {
        saveLoop("linked.track", "Linked");
        QVERIFY(QDir().mkpath(at("links")) && QDir().mkpath(at("game")));
        const QStringList names{"linked.zip", "a.tmj", "a.aerscene", "a.track", "a.png"};
        for (const QString& name : names) {
            must(writeFile(at("game/" + name), "old"));
            QVERIFY(QFile::link("../game/" + name, at("links/" + name)));
            json(name == names[0] ? QStringList{"export", "linked.track", "--target", "desktop", "-o", "links"}
                                  : QStringList{"convert", "linked.track", "links/" + name});
            QVERIFY2(QFileInfo(at("links/" + name)).isSymLink(), qPrintable(name));
            QVERIFY2(bytesAt("game/" + name) != "old", qPrintable(name));
        }
    }

    void aReadOnlyFileIsRefused() {
        saveLoop("locked.track", "Locked");
        QVERIFY(QDir().mkpath(at("locked")));
        const QStringList names{"locked.zip", "a.tmj", "a.aerscene", "a.track", "a.png"};
        for (const QString& name : names) {
            must(writeFile(at("locked/" + name), "old"));
            QVERIFY(QFile::setPermissions(at("locked/" + name), QFile::ReadOwner));
            const Run run =
                chicane(name == names[0] ? QStringList{"export", "locked.track", "--target", "all", "-o", "locked"}
                                         : QStringList{"convert", "locked.track", "locked/" + name});
            QCOMPARE(run.exitCode, 2);
            VERIFY_CONTAINS(run.err, "read-only");
            QCOMPARE(bytesAt("locked/" + name), "old");
        }
        QCOMPARE(QDir(at("locked")).entryList(QDir::Files | QDir::Hidden).size(), names.size());
    }

    void eachVirtualBoyPackKeepsItsSources() {
        saveLoop("north.track", "North");
        saveLoop("south.track", "South");
        for (const char* track : {"north.track", "south.track", "north.track", "south.track"}) {
            json({"export", track, "--target", "virtualboy", "-o", "cups"});
        }
        QCOMPARE(QDir(at("cups")).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 QStringList({"south-vuengine", "vuengine"}));
        QVERIFY(QFile::exists(at("cups/vuengine/Track01_north.c")));
        QVERIFY(QFile::exists(at("cups/south-vuengine/Track01_south.c")));
    }

    void scenesInOneFolderShareNoModels() {
        saveLoop("scene.track", "東京");
        QSet<QString> written;
        for (const char* name : {"東京", "大阪", "Lap 1", "lap-1", "lap_1"}) {
            const QJsonValue report = json({"convert", "scene.track", QString("scenes/%1.aerscene").arg(name)});
            QVERIFY(report["written"].toArray().size() > 1);
            for (const auto& path : report["written"].toArray()) {
                QVERIFY2(!written.contains(path.toString()), qPrintable(path.toString()));
                written.insert(path.toString());
            }
        }
    }

    void aLongNameOfEmojiExports() {
        saveLoop("emoji.track", "a" + QString("🏁").repeated(100).toStdString());
        const QJsonValue report = json(
            {"export", "emoji.track", "--target", "all", "-o", "emoji", "--name", "a" + QString("🏁").repeated(100)});
        QVERIFY(QFile::exists(at(report["written"][0].toString())));
    }

    void aTileSetInALinkedFolderSurvivesACopy() {
        QVERIFY(QDir().mkpath(at("disk/project/art")) && QFile::link("disk/project", at("shortcut")));
        for (const char* name : {"curve.obj", "kit.mtl"}) {
            QVERIFY(QFile::copy(testFile("models/") + name, at("shortcut/art/") + name));
        }
        json({"tileset", "shortcut/art/curve.obj", "-o", "shortcut/kit.tileset"});
        QVERIFY(QDir().rename(at("disk/project"), at("copy")));
        QCOMPARE(json({"info", "copy/kit.tileset"})["faults"].toArray().size(), 0);
        VERIFY_CONTAINS(bytesAt("copy/kit.tileset").toStdString(), R"("art/curve.obj")");
    }
};

CHICANE_TEST(app_overwriting_test, OverwritingTest, QCoreApplication)
#include "overwriting_test.moc"
