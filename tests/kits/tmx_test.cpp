#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"
#include "tests/support/foreign_map.h"

#include <QProcess>
#include <QStandardPaths>

using namespace chicane;
using namespace chicane::test;

class TmxTest : public QObject {
    Q_OBJECT

    /// Has the real Tiled open a map and save it as another.
    static void resave(const QString& from, const QString& to) {
        QProcess tiled;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("HOME", QFileInfo(from).path());
        tiled.setProcessEnvironment(environment);
        tiled.start("tiled", {"--export-map", to.endsWith(".tmx") ? "tmx" : "json", from, to});
        if (!tiled.waitForFinished() || tiled.exitCode() != 0) {
            throw std::runtime_error(tiled.readAllStandardError().toStdString());
        }
    }

    static std::vector<Track> tracks() {
        Track awkward = coinTrack();
        awkward.name = "A <b> & \"c\"";
        awkward.properties["note"] = "two\nlines\t ";
        return {awkward, sample("highline").track, sample("slingshot").track, sample("kestrel-park").track,
                roadTrack({{{1, 1}, {290, 1}}}, 300)};
    }

private Q_SLOTS:
    void aTrackComesBackWhole() {
        const QTemporaryDir folder;
        for (const Track& track : tracks()) {
            must(saveTiledMap(track, *city(), folder.filePath("a.tmx")));
            const TiledImport read = must(loadTiledMap(folder.filePath("a.tmx")));
            QCOMPARE(writeTrack(read.track), writeTrack(track));
            QVERIFY(read.leftOut.empty());
        }
    }

    void tiledReadsOursAndWeReadItsOwn() {
        if (QStandardPaths::findExecutable("tiled").isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        const QTemporaryDir folder;
        for (const Track& track : tracks()) {
            must(saveTiledMap(track, *city(), folder.filePath("a.tmx")));
            for (const char* name : {"b.tmx", "b.json"}) {
                resave(folder.filePath("a.tmx"), folder.filePath(name));
                QCOMPARE(writeTrack(must(loadTiledMap(folder.filePath(name))).track), writeTrack(track));
            }
        }
    }

    void eachFormOfLayerIsRead() {
        const QTemporaryDir folder;
        must(saveTiledMap(Track{.tiles = TileMap({2, 1})}, *city(), folder.filePath("a.tmx")));
        const QString map = must(readFile(folder.filePath("a.tmx")));
        const auto readWith = [&](const QString& data) {
            const QString changed = QString(map).replace(QRegularExpression("(?s)<data.*</data>"), data);
            must(writeFile(folder.filePath("b.tmx"), changed.toUtf8()));
            return loadTiledMap(folder.filePath("b.tmx"));
        };
        // A frame of Zstandard with one block that is stored as it is.
        const QString zstd = QByteArray::fromHex("28b52ffd20084100000100000002000000").toBase64();
        for (const QString& data : QStringList{
                 R"(<data><tile gid="1"/><tile gid="2"/></data>)", "<data encoding='base64'>\n AQAAAAIAAAA=\n</data>",
                 "<data encoding='base64' compression='zstd'>" + zstd + "</data>",
                 "<data encoding='csv'><chunk x='0' y='0' width='2' height='1'>1,2</chunk></data>"}) {
            const Track track = must(readWith(data)).track;
            QCOMPARE(tileAt(track, {0, 0}) + ' ' + tileAt(track, {1, 0}), "straight curve");
        }
        VERIFY_CONTAINS(errorOf(readWith("<data encoding='csv'>1,x</data>")), R"("x" is not a number)");
        VERIFY_CONTAINS(errorOf(readWith("<data encoding='base64' compression='zstd'>AAAA</data>")), "it is damaged");
        VERIFY_CONTAINS(errorOf(readWith("<data>")), "b.tmx: line ");
        VERIFY_CONTAINS(errorOf(readWith(QString("<group>").repeated(5000))), "nested more than");
    }

    void aForeignMapIsGuessedAndRaced() {
        const CommandLine line;
        writeForeignMap(line.at("."));
        const Run run = line.chicane({"convert", "map.tmx", "a.track"});
        VERIFY_CONTAINS(run.err, R"(tile 1 of "roads" is taken for "straight")");
        VERIFY_CONTAINS(run.err, R"(tile 0 of "roads" is taken for bare ground)");
        const Track track = must(loadTrack(line.at("a.track")));
        QCOMPARE(track.tiles.count(), 16);
        COMPARE_NEAR(track.markers.begin()->position, Cell(4, 1).centre(), 1e-9);
        QCOMPARE(allRules(track), "");
        cleanRaceHash(baked(track).level);
    }

    void matchesAreRemembered() {
        const CommandLine line;
        writeForeignMap(line.at("."));
        TileMatches matches;
        const std::vector<ForeignTile> tiles = must(loadTiledMap(line.at("map.tmx"))).foreignTiles;
        QCOMPARE(tiles.at(1).count, 12);
        for (const ForeignTile& tile : tiles) {
            matches.tiles[tile.id] = guessMatch(tile, *city());
        }
        matches.tiles[{"roads", 0}] = {TileRef{"city", "park"}};
        must(saveMatches(matches, matchesPathFor(line.at("map.tmx"))));
        QCOMPARE(line.json({"convert", "map.tmx", "a.track"})["warnings"], QJsonArray());
        QCOMPARE(tileAt(must(loadTrack(line.at("a.track"))), {0, 0}), "park");
    }

    void damagedMapsAreReadOrRefused() {
        const QTemporaryDir folder;
        writeForeignMap(folder.path());
        const QByteArray whole = must(readFile(folder.filePath("map.tmx")));
        const QByteArrayList words{
            "",           "-1",       "\"", "<data/>", "<chunk/>", "<properties><a/></properties>", " layers='1' ",
            "9999999999", "<object/>"};
        Random random(68);
        int refused = 0;
        for (int round = 0; round < 600; ++round) {
            const int at = random.below(whole.size());
            const int length = random.below(3);
            must(writeFile(folder.filePath("b.tmx"),
                           QByteArray(whole).replace(at, length, words[random.below(words.size())])));
            refused += loadTiledMap(folder.filePath("b.tmx")) ? 0 : 1;
        }
        QVERIFY(refused > 200 && refused < 600);
    }
};

CHICANE_TEST(kits_tmx_test, TmxTest, QCoreApplication)
#include "tmx_test.moc"
