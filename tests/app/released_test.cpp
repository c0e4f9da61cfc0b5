#include "core/level/level_file.h"
#include "formats/packs/pack_reader.h"
#include "formats/packs/pack_settings.h"
#include "formats/replay/replay_file.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"

#include <QDir>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Those with another project's art are not in this repository.
QString released(const QString& name) {
    const QString own = testFile("released/1/" + name);
    return QFile::exists(own) ? own : dataPath("../released/1/" + name);
}

/// The first place where `actual` lacks something of `expected`. A later release may say more.
QString firstLoss(const QJsonValue& actual, const QJsonValue& expected) {
    if (expected.isObject()) {
        for (const QString& key : expected.toObject().keys()) {
            if (const QString loss = firstLoss(actual[key], expected[key]); !loss.isEmpty()) {
                return key + ' ' + loss;
            }
        }
        return {};
    }
    if (expected.isArray() && expected.toArray().size() == actual.toArray().size()) {
        QString losses;
        for (qsizetype index = 0; index < expected.toArray().size(); ++index) {
            losses += firstLoss(actual[index], expected[index]);
        }
        return losses;
    }
    return actual == expected ? QString() : "is " + QDebug::toString(actual);
}

} // namespace

/// The files that the first release wrote, against what it read from them.
class ReleasedTest : public QObject, CommandLine {
    Q_OBJECT

private Q_SLOTS:
    void eachFileIsDescribedAndRacedAsItWas_data() {
        QTest::addColumn<QJsonObject>("commands");
        const QJsonObject all = QJsonDocument::fromJson(must(readFile(released("EXPECTED.json")))).object();
        for (const QString& name : all.keys()) {
            QTest::newRow(qPrintable(name)) << all[name].toObject();
        }
    }

    void eachFileIsDescribedAndRacedAsItWas() {
        QFETCH(QJsonObject, commands);
        const QString path = released(QTest::currentDataTag());
        if (!QFile::exists(path)) {
            QSKIP("It has another project's art, and is not at hand.");
        }
        for (const QString& command : commands.keys()) {
            const QStringList options = command == "race" ? QStringList{"--laps", "1", "--rounds", "1"} : QStringList{};
            const QJsonValue actual = json(QStringList{command, path} + options);
            QJsonObject expected = commands[command].toObject();
            // An arc road is baked afresh, and its racing line now uses its whole width. A pack holds the old one.
            if (path.endsWith(".track") && !must(loadTrack(path)).arcRoads.empty()) {
                QJsonObject route = expected["route"].toObject();
                COMPARE_NEAR(actual["route"]["length"].toDouble(), route.take("length").toDouble(), 0.1);
                const double ticks = expected.take("ticks").toDouble();
                QVERIFY(actual["ticks"].toDouble() >= 0.9 * ticks && actual["ticks"].toDouble() <= 1.01 * ticks);
                expected.remove("stateHash");
                expected["route"] = route;
            }
            QCOMPARE(firstLoss(actual, expected), "");
        }
    }

    void tracksAndStampsAreSavedAgainUnchanged() {
        for (const QFileInfo& file : QDir(released("")).entryInfoList({"*.track"})) {
            const std::string text = must(readFile(file.filePath())).toStdString();
            QCOMPARE(writeTrack(must(readTrack(text))), text);
        }
        const std::string stamp = must(readFile(released("short.stamp"))).toStdString();
        QCOMPARE(writeStamp(must(readStamp(stamp))), stamp);
    }

    void aPackHoldsAllThatItsTrackBakesTo() {
        const Level old = must(loadPackLevels(released("packs/short.romfs"))).front();
        QVERIFY(writeLevel(old) == writeLevel(baked(must(loadTrack(released("short.track")))).level));
    }

    void aTiledMapIsItsTrack() {
        const ImportedTrack map = must(loadTiledMap(released("highline.tmj")));
        QCOMPARE(writeTrack(map.track), writeTrack(must(loadTrack(released("highline.track")))));
        QCOMPARE(map.leftOut.size(), 0U);
    }

    void aReplayIsDrivenAgainAndSurvivesASave() {
        const Level level = baked(must(loadTrack(released("short.track")))).level;
        const lab::Replay replay = must(loadReplay(released("short.replay")));
        QVERIFY(lab::wasDrivenOn(level, replay));
        QVERIFY(!lab::wasDrivenOn(baked(loopTrack()).level, replay));
        must(saveReplay(replay, at("again.replay")));
        QVERIFY(lab::wasDrivenOn(level, must(loadReplay(at("again.replay")))));
    }

    void packSettingsAreWhole() {
        const PackSettings settings = must(loadPackSettings(released("cup.pack")));
        QVERIFY(settings.name == "cup" && settings.author == "Chicane" && settings.targets == QStringList{"desktop"});
        QCOMPARE(settings.tracks.size(), 7);
        QCOMPARE(QFileInfo(settings.tracks[5]), QFileInfo(released("short.track")));
    }
};

CHICANE_TEST(app_released_test, ReleasedTest, QCoreApplication)
#include "released_test.moc"
