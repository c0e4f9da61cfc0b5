#include "core/level/level_file.h"
#include "formats/io/zip_archive.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/pack_reader.h"
#include "formats/packs/switch/romfs.h"
#include "tests/support/fixtures.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

NamedFiles threeFiles() {
    return {{"tracks/b.bin", "B"}, {"pack.json", "{}\n"}, {"tracks/a.bin", "\x01\x02\x03\x04\x05"}};
}

std::map<QString, QByteArray> contentsOf(const QString& folder) {
    std::map<QString, QByteArray> files;
    for (QDirIterator walk(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); walk.hasNext();) {
        const QString path = walk.next();
        files[QDir(folder).relativeFilePath(path)] = must(readFile(path));
    }
    return files;
}

QJsonObject parsed(const Result<QByteArray>& bytes) {
    return QJsonDocument::fromJson(must(bytes)).object();
}

} // namespace

class PackTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void romfsHasTheKnownChecksum() {
        QCOMPARE(QCryptographicHash::hash(writeRomfs(threeFiles()), QCryptographicHash::Sha256).toHex(),
                 "4a970a54b52a074381b78f2dc3896ab0388f71821ceaced145c8b96ee2cc227f");
        QCOMPARE(crc32(spanOf(writeRomfs(threeFiles()))), 0x670E98F6U);
    }

    void romfsEqualsTheReferenceImage() {
        const Result<QByteArray> reference = readFile(CHICANE_TEST_DATA "/romfs/reference-3files.romfs");
        if (!reference) {
            QSKIP("The reference image is not there.");
        }
        QCOMPARE(writeRomfs(threeFiles()), *reference);
    }

    void namesAndPropertiesReachThePacks() {
        const QTemporaryDir folder;
        Track track = sample("two-ways").track;
        Waypoint gate = *track.waypoints.find("576frk");
        gate.tags = {"Kemmel \"straight\"", {{"boost", 1e12}, {"music", "fast"}, {"secret", true}}};
        track.waypoints.put(gate);
        track.properties = {{"laps", 2.5}};
        must(exportPack({"cup", {baked(track)}}, targetsNamed("all"), folder.path()));

        for (const char* pack : {"cup.zip", "cup.romfs"}) {
            const Level level = must(loadPackLevels(folder.filePath(pack))).front();
            QVERIFY(level.properties == track.properties);
            QCOMPARE(level.objects->size(), 1U);
            const LevelObject& object = level.objects->front();
            QVERIFY(object.name == gate.tags.name && object.properties == gate.tags.properties);
            QCOMPARE(level.route->waypoints.at(object.waypoint).position, gate.position);
        }
        for (const QJsonValue json :
             {parsed(extractFromZip(must(readFile(folder.filePath("cup.zip"))), "tracks/01_two_ways/track.json")),
              parsed(extractFromRomfs(must(readFile(folder.filePath("cup.romfs"))),
                                      "tracks/01_two_ways/waypoints.json"))}) {
            QCOMPARE(json["properties"]["laps"].toDouble(), 2.5);
            QCOMPARE(json["objects"][0]["name"].toString().toStdString(), gate.tags.name);
            QCOMPARE(json["objects"][0]["properties"].toObject(),
                     QJsonObject({{"boost", 1e12}, {"music", "fast"}, {"secret", true}}));
            QCOMPARE(json["markers"][0]["kind"].toString(), "grid");
        }
    }

    void aCancelledExportWritesNothing() {
        const QTemporaryDir folder;
        Task task;
        task.cancel();
        QVERIFY(
            exportPack({"cup", {baked(loopTrack())}}, targetsNamed("all"), folder.path(), &task).error().wasCancelled);
        QVERIFY(contentsOf(folder.path()).empty());
    }

    void everyRomfsPathOpensByHash() {
        NamedFiles files;
        for (int index = 0; index < 120; ++index) {
            files.push_back({QString("d%1/é%2/f%3").arg(index % 7).arg(index % 3).arg(index), QByteArray(index, 'x')});
        }
        const QByteArray image = writeRomfs(files);
        for (const NamedFile& file : files) {
            QCOMPARE(must(extractFromRomfs(image, file.path)), file.bytes);
        }
        VERIFY_CONTAINS(errorOf(extractFromRomfs(image, "D0/é0/f0")), "has no");
        VERIFY_CONTAINS(errorOf(extractFromRomfs(image.left(600), "d0/é0/f0")), "cut short");
    }

    void aDamagedPackIsRefusedOrUnharmed() {
        const QTemporaryDir folder;
        const Baked track = baked(roadTrack({{{2, 2}, {5, 2}}}));
        const QStringList paths =
            must(exportPack({"Cup", {track}}, {allTargets()[0], allTargets()[1]}, folder.path())).written;
        Random random(3);
        for (const QString& path : paths) {
            const QByteArray whole = must(readFile(path));
            int refused = 0;
            for (int trial = 0; trial < 300; ++trial) {
                QByteArray bytes = whole;
                // Both kinds keep their structure at their two ends.
                for (int change = 0; change < 6; ++change) {
                    const auto distance = static_cast<qsizetype>(random.below(trial % 2 == 0 ? 96 : 1500));
                    bytes[trial % 2 == 0 ? distance : bytes.size() - 1 - distance] =
                        static_cast<char>(random.below(256));
                }
                must(writeFile(path, trial % 10 == 9 ? bytes.left(static_cast<qsizetype>(random.below(bytes.size())))
                                                     : bytes));
                const Result<std::vector<Level>> levels = loadPackLevels(path);
                QVERIFY(!levels || writeLevel(levels->front()) == writeLevel(track.level));
                refused += levels ? 0 : 1;
            }
            QVERIFY(refused > 100);
        }
    }

    void theDesktopPackHoldsEachTrack() {
        const QTemporaryDir folder;
        must(exportPack({"Cup", {sample("riverside"), sample("slingshot")}}, targetsNamed("desktop"), folder.path()));
        QCOMPARE(runProgram("unzip", {"-t", folder.filePath("Cup.zip")}).exitCode, 0);
        const QByteArray zip = must(readFile(folder.filePath("Cup.zip")));
        const QJsonArray tracks = parsed(extractFromZip(zip, "manifest.json"))["tracks"].toArray();
        QCOMPARE(tracks.size(), 2);
        QCOMPARE(tracks[1]["name"].toString(), "Slingshot");
        QCOMPARE(QImage::fromData(must(extractFromZip(zip, tracks[1]["thumbnail"].toString()))).size(),
                 QSize(512, 512));

        const QJsonObject data = parsed(extractFromZip(zip, tracks[1]["data"].toString()));
        QCOMPARE(data["waypoints"].toArray().size(), std::ssize(sample("slingshot").level.route->waypoints));
        QCOMPARE(data["waypoints"][0]["next"][0].toInt(), 1);
        QCOMPARE(data["ramps"].toArray().size(), 3);
        QCOMPARE(data["beams"][0]["points"].toArray().size(), 4);
    }

    void bothPacksHoldTheBakedLevel() {
        const QTemporaryDir folder;
        const Baked track = sample("two-ways");
        must(exportPack({"Cup", {track, track}}, targetsNamed("all"), folder.path()));
        for (const char* name : {"Cup.zip", "Cup.romfs"}) {
            const std::vector<Level> levels = must(loadPackLevels(folder.filePath(name)));
            QCOMPARE(levels.size(), 2U);
            QVERIFY(writeLevel(levels[1]) == writeLevel(track.level));
        }
        const QByteArray image = must(readFile(folder.filePath("Cup.romfs")));
        const QJsonObject route = parsed(extractFromRomfs(image, "tracks/01_two_ways/waypoints.json"));
        QCOMPARE(route["waypoints"].toArray().size(), static_cast<qsizetype>(track.track.waypoints.size()));
    }

    void namesStayInsideThePack() {
        const QTemporaryDir folder;
        Track track = loopTrack();
        track.name = "../\"Côte\" d'Azur";
        must(exportPack({"../up/there", {baked(track)}}, targetsNamed("all"), folder.filePath("out")));
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"out"});
        QCOMPARE(must(loadPackLevels(folder.filePath("out/_._up_there.zip"))).front().name, track.name);
        QVERIFY(QFile::exists(folder.filePath("out/vuengine/Track01_cote_d_azur.c")));
    }

    void aRefusedExportLeavesTheEarlierOneWhole() {
        const QTemporaryDir folder;
        must(exportPack({"Cup", {baked(loopTrack())}}, targetsNamed("all"), folder.path()));
        const auto before = contentsOf(folder.path());
        const ExportOutcome outcome =
            must(exportPack({"Cup", {sample("riverside"), baked({})}}, targetsNamed("all"), folder.path()));
        QCOMPARE(outcome.refusals.size(), 1U);
        QCOMPARE(outcome.refusals[0].track, 1U);
        QVERIFY(contentsOf(folder.path()) == before);
    }

    void anExportThatFailsHalfWayIsTakenBack() {
        const QTemporaryDir folder;
        must(exportPack({"Cup", {baked(loopTrack())}}, targetsNamed("all"), folder.path()));
        const auto before = contentsOf(folder.path());
        QVERIFY(QDir(folder.path()).mkpath("vuengine/Track01_riversideStageSpec.c"));
        VERIFY_CONTAINS(errorOf(exportPack({"Cup", {sample("riverside")}}, targetsNamed("all"), folder.path())),
                        "it is a folder");
        QVERIFY(contentsOf(folder.path()) == before);
    }

    void exportingAgainRemovesOnlyOurOwnOldFiles() {
        const QTemporaryDir folder;
        must(exportPack({"Cup", {sample("riverside")}}, targetsNamed("all"), folder.path()));
        must(writeFile(folder.filePath("vuengine/MyStage.c"), "mine"));
        must(exportPack({"Cup", {sample("slingshot")}}, targetsNamed("all"), folder.path()));
        QVERIFY(!QFile::exists(folder.filePath("vuengine/Track01_riverside.c")));
        QCOMPARE(must(readFile(folder.filePath("vuengine/MyStage.c"))), "mine");
    }
};

CHICANE_TEST(formats_pack_test, PackTest, QCoreApplication)
#include "pack_test.moc"
