#include "formats/library/asset_library.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"
#include "tests/support/lands.h"
#include "tests/support/testing.h"

#include <QDirIterator>
#include <QImage>
#include <QJsonArray>
#include <QtEndian>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Rises to the east, and twice as fast to the south.
int metresOfSample(int column, int row) {
    return 100 + 3 * column + 6 * row;
}

constexpr int samplesAcross = 17;

void savePicture(const QString& path, QImage::Format format, const std::function<QColor(int)>& colourOf) {
    QImage image(samplesAcross, samplesAcross, format);
    forEachBetween(GridPoint{0}, GridPoint{samplesAcross - 1}, [&](const GridPoint& at) {
        const QColor colour = colourOf(metresOfSample(at.x, at.y));
        // Qt would set a 16-bit grey pixel through 8 bits.
        if (format == QImage::Format_Grayscale16) {
            reinterpret_cast<quint16*>(image.scanLine(at.y))[at.x] = colour.rgba64().red();
        } else {
            image.setPixelColor(at.x, at.y, colour);
        }
    });
    image.save(path);
}

void saveWords(const QString& path, const std::function<quint16(int, int)>& wordAt) {
    QByteArray bytes;
    forEachBetween(GridPoint{0}, GridPoint{samplesAcross - 1}, [&](const GridPoint& at) {
        const quint16 word = wordAt(at.x, at.y);
        bytes.append(reinterpret_cast<const char*>(&word), 2);
    });
    must(writeFile(path, bytes));
}

double groundByInfo(const CommandLine& shell, const QString& file, double x, double z) {
    return shell.json({"info", file, "--at", QString("%1,%2").arg(x).arg(z)})["at"][0]["ground"].toDouble();
}

} // namespace

class TerrainFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyEncodingGivesTheSameHeights() {
        const CommandLine shell;
        shell.json({"new", "-o", "a.track", "--size", "12"});
        const auto packed = [](int value) { return QColor(value >> 16, value >> 8 & 255, value & 255); };
        savePicture(shell.at("8.png"), QImage::Format_Grayscale8,
                    [](int metres) { return QColor(metres, metres, metres); });
        savePicture(shell.at("16.png"), QImage::Format_Grayscale16,
                    [](int metres) { return QColor::fromRgba64(10 * metres, 10 * metres, 10 * metres); });
        savePicture(shell.at("rgb.png"), QImage::Format_RGB32,
                    [&](int metres) { return packed(10 * (metres + 10'000)); });
        savePicture(shell.at("terrarium.png"), QImage::Format_RGB32,
                    [&](int metres) { return packed(256 * (metres + 32'768)); });
        saveWords(shell.at("a.r16"),
                  [](int column, int row) { return qToLittleEndian<quint16>(10 * metresOfSample(column, row)); });
        saveWords(shell.at("void.hgt"), [](int column, int row) {
            return qToBigEndian<quint16>(column == 4 && row == 2 ? 0x8000 : metresOfSample(column, row));
        });
        for (const QStringList& source : std::vector<QStringList>{{"8.png", "--range", "-55,200"},
                                                                  {"16.png", "--range", "0,6553.5"},
                                                                  {"a.r16", "--range", "0,6553.5"},
                                                                  {"rgb.png", "--encoding", "terrain-rgb"},
                                                                  {"terrarium.png", "--encoding", "terrarium"},
                                                                  {"void.hgt"}}) {
            shell.json(QStringList{"terrain", "a.track", "--spacing", "20", "--heights"} + source);
            const QJsonValue at = shell.json({"info", "--at", "0,0", "--at", "240,120", "a.track"})["at"];
            QCOMPARE(at[0]["ground"].toDouble(), 0);
            COMPARE_NEAR(at[1]["ground"].toDouble(), 3 * (metresOfSample(4, 2) - 100), 0.1);
            QCOMPARE(at[1]["surfaces"][0]["surface"].toString(), "grass");
        }

        const QByteArray before = shell.bytesAt("a.track");
        must(writeFile(shell.at("short.raw"), "abcdefg"));
        for (const auto& [arguments, cause] : std::vector<std::pair<QStringList, std::string>>{
                 {{"rgb.png"}, "rgb.png: the pixel at 0, 0 is not grey"},
                 {{"short.raw"}, "its 7 bytes are not a square"},
                 {{"a.track"}, "not a PNG"},
                 {{"8.png", "--range", "0,19000"}, "terrain climbs at most 5000 m"},
                 {{"8.png", "--from", "40,0"}, "the first column is 40"}}) {
            const Run run = shell.chicane(QStringList{"terrain", "a.track", "--heights"} + arguments);
            QCOMPARE(run.exitCode, 2);
            VERIFY_CONTAINS(run.err, cause);
        }
        QCOMPARE(shell.bytesAt("a.track"), before);
    }

    void realMountainsHaveTheirSummit() {
        SKIP_WITHOUT_DATA();
        const CommandLine shell;
        shell.json({"new", "-o", "a.track", "--size", "120"});
        shell.json({"terrain", "a.track", "--heights", dataPath("heights/N44W072.hgt"), "--from", "816,860"});
        const Level level = baked(must(loadTrack(shell.at("a.track")))).level;
        // Its samples are 66.1 m apart to the east, and 92.7 m to the south.
        COMPARE_NEAR(level.ground.heightAt(Vec3{20 * 66.09, 0, 15 * 92.66} * unitsPerMetre), level.ground.highest, 2);
        QVERIFY(level.ground.highest > 1500);
    }

    void aStageIsTheSameInEveryPack() {
        const CommandLine shell;
        shell.json({"generate", "--style", "rally", "--theme", "desert", "--length", "30", "-o", "a.track"});
        shell.json({"export", "a.track", "--target", "all", "-o", "out"});
        const QJsonValue hash = shell.json({"race", "a.track"})["stateHash"];
        QDirIterator packs(shell.at("out"), {"*.zip", "*.romfs"}, QDir::Files, QDirIterator::Subdirectories);
        int count = 0;
        for (; packs.hasNext(); ++count) {
            const QString pack = packs.next();
            QCOMPARE(shell.json({"race", pack})["stateHash"], hash);
            QCOMPARE(shell.json({"info", pack})["theme"].toString(), "desert");
            QCOMPARE(groundByInfo(shell, pack, 300, 300), groundByInfo(shell, "a.track", 300, 300));
        }
        QCOMPARE(count, 2);
        VERIFY_CONTAINS(shell.chicane({"generate", "--theme", "moon", "-o", "b.track"}).err,
                        "The themes are: alpine, city");
    }

    void aPatchIsALineAndSurvivesTiled() {
        const CommandLine shell;
        Track track = trackOfRoads({ovalRoad()}, {.tiles = TileMap({100, 100}), .theme = "space"});
        ArcRoad road = ovalRoad();
        road.points[1].earthwork = Earthwork::Tunnel;
        road.points[1].roadside.sides[1]["tyres"] = true;
        track.arcRoads.put(road);
        for (const Sculpting mode : {Sculpting::Lower, Sculpting::Lake, Sculpting::Paint, Sculpting::Scatter}) {
            track = stroked(track, {mode, 100}, {6120, 0, 6120}, {6120, 0, 6120});
        }
        const std::string text = writeTrack(track);
        QCOMPARE(QByteArray::fromStdString(text).count("\"at\""), 1);
        QVERIFY(must(readTrack(text)) == track);
        must(saveTiledMap(track, *city(), shell.at("a.tmj")));
        QVERIFY(must(loadTiledMap(shell.at("a.tmj"))).track == track);

        const auto faultAfter = [&](const char* old, const char* fresh) {
            return errorOf(readTrack(QByteArray::fromStdString(text).replace(old, fresh).toStdString()));
        };
        VERIFY_CONTAINS(faultAfter("\"heights\": \"AAAA", "\"heights\": \""),
                        "terrain.patches[0].heights: it holds 253 heights");
        VERIFY_CONTAINS(faultAfter("\"surfaces\": \"", "\"surfaces\": \"1g"), "more than the 256 quads");
        VERIFY_CONTAINS(faultAfter("[22, 22]", "[22, 999]"), "its row is 999");
        VERIFY_CONTAINS(faultAfter("tyres", "tires"), "\"tires\" is not one of");
    }

    void aDesignersOwnKeysOfTheseNamesStay() {
        const std::string text =
            "{\"format\": \"chicane-track\", \"version\": 1, \"theme\": 7, \"terrain\": \"muddy\"}";
        Track track = must(readTrack(text));
        QCOMPARE(track.unknown.size(), 2);
        track.terrain.emplace();
        QVERIFY(must(readTrack(writeTrack(track))).unknown.contains("terrain-v1"));
    }

    void aTileSetBringsItsOwnTheme() {
        const CommandLine shell;
        must(writeFile(shell.at("own.tileset"),
                       "{\"format\": \"chicane-tileset\", \"version\": 2, \"themes\": [{\"name\": \"mars\", \"grass\": "
                       "\"#c04020\", "
                       "\"roads\": {\"dirt\": {\"lanes\": [\"#102030\"]}}, \"scenery\": {\"forest\": [\"crate\"]}}]}"));
        shell.json({"generate", "--style", "rally", "--length", "20", "--theme", "mars", "--tileset", "own.tileset",
                    "-o", "a.track"});
        const Baked track = must(AssetLibrary().loadAndBake(shell.at("a.track")));
        QCOMPARE(track.level.theme->colourOf(Surface::Grass), Colour::fromHex(0xC04020));
        QCOMPARE(track.styles->at("dirt").colour, Colour::fromHex(0x102030));
        QCOMPARE(track.level.theme->sprigs[static_cast<int>(Cover::Forest)].front(),
                 track.assets->findProp({"city", "crate"})->mesh);
        const TileSetSpec set = must(loadTileSet(shell.at("own.tileset")));
        QVERIFY(must(readTileSet(writeTileSet(set))) == set);
    }
};

CHICANE_TEST(terrain_terrain_files_test, TerrainFilesTest, QCoreApplication)

#include "terrain_files_test.moc"
