#include "core/analysis/check.h"
#include "core/baking/bake.h"
#include "core/edits/roads/survey.h"
#include "core/geometry/random.h"
#include "core/level/level_file.h"
#include "core/simulation/race.h"
#include "formats/aerscene/aerscene.h"
#include "formats/circuits/circuit_file.h"
#include "formats/heights/height_file.h"
#include "formats/models/model_file.h"
#include "formats/packs/pack_reader.h"
#include "formats/packs/pack_settings.h"
#include "formats/replay/replay_file.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/support/foreign_map.h"
#include "tests/support/lands.h"
#include "tests/support/made_gltf.h"
#include "tests/support/stunts.h"

#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Damage to bytes seldom gets past a text's grammar, so most of it is to numbers and to whole lines.
QByteArray damagedText(const QByteArray& clean, Random& random) {
    if (random.chance(0.3)) {
        QByteArrayList lines = clean.split('\n');
        const QByteArray line = lines.takeAt(random.below(lines.size()));
        for (int copies = random.below(3); copies > 0; --copies) {
            lines.insert(random.below(lines.size() + 1), line);
        }
        return lines.join('\n');
    }
    constexpr std::array extremes{"0",     "-1",     "1",    "3",      "90",         "180",         "360", "1000",
                                  "65536", "0.0001", "1e30", "1e-300", "2147483647", "-2147483649", "nan", "null"};
    std::vector<QRegularExpressionMatch> numbers;
    for (const auto& match : QRegularExpression(R"(-?\d+(\.\d+)?)").globalMatch(QString::fromLatin1(clean))) {
        numbers.push_back(match);
    }
    if (numbers.empty()) {
        return clean;
    }
    const QRegularExpressionMatch& number = numbers[random.below(numbers.size())];
    const QByteArray other = random.chance(0.3) ? numbers[random.below(numbers.size())].captured().toLatin1()
                                                : QByteArray(extremes[random.below(extremes.size())]);
    return QByteArray(clean).replace(number.capturedStart(), number.capturedLength(), other);
}

QByteArray damagedBytes(QByteArray bytes, Random& random) {
    if (bytes.isEmpty() || random.chance(0.1)) {
        return bytes.left(random.below(bytes.size() + 1));
    }
    const std::array values{0, 1, 0x7F, 0x80, 0xFF, random.below(256)};
    bytes[random.below(bytes.size())] = static_cast<char>(values[random.below(values.size())]);
    return bytes;
}

/// What the editor would do next with a track that it has opened.
Result<> putToUse(const Track& track) {
    if (must(readTrack(writeTrack(track))) != track) {
        throw std::runtime_error("it opens, and then does not read back as it is saved");
    }
    const Baked whole = baked(track);
    if (!hasErrors(check(whole))) {
        RaceState state = startRace(whole.level, {});
        for (int tick = 0; tick < ticksPerSecond; ++tick) {
            step(whole.level, {}, state);
        }
    }
    return {};
}

struct MutationSubject {
    QString name;
    QByteArray clean;
    std::function<Result<>(const QString& path)> read;
};

const auto ignoreValue = [](const auto& /*value*/) {};

std::vector<MutationSubject> ownFormats(const QDir& folder) {
    const auto bytesOf = [](const QString& name) { return must(readFile(testFile(name))); };
    const auto track = [](const QString& path) { return loadTrack(path).and_then(putToUse); };
    const auto text = [](const Track& each) { return QByteArray::fromStdString(writeTrack(each)); };
    must(saveMatches({.tiles = {{{"roads", 1}, {TileRef{"city", "straight"}, 1}}}}, folder.filePath("clean.matches")));
    const Track hills = onLand(trackOfRoads({ovalRoad("dirt")}, {.tiles = TileMap({24, 16})}), ridgeAt(900, 200, 60));
    return {{"objects.track", text(coinTrack()), track},
            {"roads.track", text(trackOfRoads({ovalRoad("circuit"), pitLaneRoad()})), track},
            {"terrain.track", text(hills), track},
            {"stunts.track", text(plainLoopTrack(60)), track},
            {"released.track", bytesOf("released/1/orbit.track"), track},
            {"a.stamp", bytesOf("released/1/short.stamp"),
             [](const QString& path) { return loadStamp(path).map(ignoreValue); }},
            {"a.tileset", must(readFile(":/tilesets/city/city.tileset")),
             [](const QString& path) { return loadTileSet(path).map(ignoreValue); }},
            {"themes.tileset", must(readFile(":/tilesets/themes.tileset")),
             [](const QString& path) { return loadTileSet(path).map(ignoreValue); }},
            {"a.pack", bytesOf("released/1/cup.pack"),
             [](const QString& path) { return loadPackSettings(path).map(ignoreValue); }},
            {"a.replay", bytesOf("released/1/short.replay"),
             [](const QString& path) { return loadReplay(path).map(ignoreValue); }},
            {"a.romfs", bytesOf("released/1/packs/short.romfs"),
             [](const QString& path) { return loadPackLevels(path).map(ignoreValue); }},
            {"a.matches", must(readFile(folder.filePath("clean.matches"))),
             [](const QString& path) { return loadMatches(path).map(ignoreValue); }}};
}

/// An ellipse, a point to a line, by a pattern whose %1 and %2 are east and north.
QByteArray surveyLines(const QString& pattern, double unitsPerMetre, const QString& joint = "\n") {
    QStringList lines;
    for (int degrees = 0; degrees <= 360; degrees += 15) {
        const Vec3 way = headingVector(degrees) * unitsPerMetre;
        lines.push_back(pattern.arg(150 * way.x, 0, 'f', 6).arg(90 * way.z, 0, 'f', 6));
    }
    return lines.join(joint).toUtf8();
}

std::vector<MutationSubject> circuitFormats() {
    constexpr double degreesPerMetre = 9e-6;
    const auto circuit = [](const QString& path) {
        return loadCircuits(path).and_then([&](const CircuitSurveys& surveys) {
            return within(path.toStdString(), trackFromSurvey(surveys.at(0))).and_then(putToUse);
        });
    };
    return {{"a.csv", "x_m,y_m,z_m,w_tr_right_m,w_tr_left_m\n" + surveyLines("%1,%2,4,6,5", 1), circuit},
            {"a.geojson",
             R"({"type": "LineString", "coordinates": [)" + surveyLines("[%1, %2, 4]", degreesPerMetre, ",\n") + "]}",
             circuit},
            {"a.gpx",
             "<gpx><trk><trkseg>\n" + surveyLines(R"(<trkpt lon="%1" lat="%2"><ele>4</ele></trkpt>)", degreesPerMetre) +
                 "\n</trkseg></trk></gpx>",
             circuit},
            {"a.kml",
             "<kml><Placemark><LineString><coordinates>\n" + surveyLines("%1,%2,4", degreesPerMetre) +
                 "\n</coordinates></LineString></Placemark></kml>",
             circuit},
            {"a.svg",
             "<svg><g transform=\"rotate(20) scale(2 2)\">\n<path d=\"M 0 0 H 100 A 40 40 0 0 1 100 80\nC 70 80 60 60 "
             "40 70 Q 20 80 0 80 a 40 40 0 0 1 0 -80 Z\"/>\n</g></svg>",
             circuit}};
}

std::vector<MutationSubject> otherFormats(const QDir& folder) {
    const auto model = [](const QString& path) { return loadModel(path).map(ignoreValue); };
    const auto map = [](const QString& path) {
        return loadTiledMap(path).and_then([](const TiledImport& read) { return putToUse(read.track); });
    };
    const auto heights = [](const QString& path) {
        return loadHeights(path, HeightEncoding::Grey).and_then([&](const HeightMap& read) {
            return within(path.toStdString(), terrainFrom(read, {}, {8, 8})).map(ignoreValue);
        });
    };
    const auto scene = [](const QString& path) {
        return loadAerscene(path).and_then([](const ImportedTrack& read) { return putToUse(read.track); });
    };
    const auto written = [&](const QString& name) {
        must(saveTiledMap(trackOfRoads({ovalRoad()}, coinTrack()), *city(), folder.filePath(name)));
        return must(readFile(folder.filePath(name)));
    };
    writeForeignMap(folder);
    must(writeFile(folder.filePath("kit.mtl"), must(readFile(testFile("models/kit.mtl")))));
    MadeGltf square;
    square.embedPicture({0xFFFF0000, 0xFF00FF00, 0x800000FF, 0xFFFFFFFF});
    QImage grey(16, 16, QImage::Format_Grayscale8);
    grey.fill(Qt::gray);
    return {{"a.gltf", square.gltf(), model},
            {"a.glb", square.glb(), model},
            {"a.obj", must(readFile(testFile("models/curve.obj"))), model},
            {"foreign.tmx", must(readFile(folder.filePath("map.tmx"))), map},
            {"own.tmx", written("own.tmx"), map},
            {"own.tmj", written("own.tmj"), map},
            {"a.png", pngBytes(grey), heights},
            {"a.r16", QByteArray("\0\1\2\3", 4).repeated(128), heights},
            {"N44W072.hgt", QByteArray("\0\1", 2).repeated(qsizetype{1201} * 1201), heights},
            {"a.aerscene", must(writeAerscene(baked(loopTrack()).level, "loop")).scene, scene}};
}

/// With the checksum put right, or nothing past the header would be reached.
bool racesDamagedLevel(const std::vector<std::uint8_t>& clean, Random& random) {
    constexpr int headerBytes = 32;
    constexpr int checksumAt = 12;
    std::vector<std::uint8_t> bytes = clean;
    for (int blows = 1 + random.below(3); blows > 0; --blows) {
        bytes[headerBytes + random.below(bytes.size() - headerBytes)] = random.chance(0.5) ? 0xFF : random.below(256);
    }
    qToLittleEndian(crc32(std::span(bytes).subspan(headerBytes)), &bytes[checksumAt]);
    const LevelReading reading = readLevel(bytes);
    if (reading.level) {
        RaceState state = startRace(*reading.level, {});
        for (int tick = 0; tick < ticksPerSecond; ++tick) {
            step(*reading.level, {}, state);
        }
    }
    return reading.level.has_value();
}

} // namespace

/// CHICANE_MUTATION_SEED and CHICANE_MUTATION_SECONDS make it another run, or a longer one.
class MutationTest : public QObject {
    Q_OBJECT

    static int secondsAsked() { return qEnvironmentVariableIntValue("CHICANE_MUTATION_SECONDS"); }

private Q_SLOTS:
    void aDamagedFileIsReadOrIsRefusedByName() {
        constexpr int leastRounds = 30;
        // If it crashes, this folder stays behind with the file that did it.
        const QTemporaryDir folder(QDir::temp().filePath("chicane-mutation-XXXXXX"));
        std::vector<MutationSubject> subjects = ownFormats(folder.path());
        std::ranges::copy(circuitFormats(), std::back_inserter(subjects));
        std::ranges::copy(otherFormats(folder.path()), std::back_inserter(subjects));
        for (const auto& [name, clean, read] : subjects) {
            must(writeFile(folder.filePath(name), clean));
            must(read(folder.filePath(name)));
        }
        const QDeadlineTimer end(std::chrono::seconds(secondsAsked() * 9 / 10));
        Random random(qEnvironmentVariableIntValue("CHICANE_MUTATION_SEED"));
        int opened = 0;
        int refused = 0;
        for (int round = 0; round < leastRounds || !end.hasExpired(); ++round) {
            for (const auto& [name, clean, read] : subjects) {
                QByteArray bytes = clean;
                for (int blows = 1 + random.below(3); blows > 0; --blows) {
                    bytes = clean.contains('\0') || random.chance(0.15) ? damagedBytes(bytes, random)
                                                                        : damagedText(bytes, random);
                }
                must(writeFile(folder.filePath(name), bytes));
                const Result<> outcome = read(folder.filePath(name));
                ++(outcome ? opened : refused);
                if (!outcome) {
                    VERIFY_CONTAINS(outcome.error().message, name.toStdString());
                }
            }
        }
        qInfo("%d opened, and %d were refused", opened, refused);
        QVERIFY(opened > refused / 10 && refused > opened / 10);
    }

    void aDamagedLevelIsRefusedOrCanBeRaced() {
        constexpr int leastRounds = 200;
        const Track track = onLand(trackOfRoads({ovalRoad()}, coinTrack()), ridgeAt(900, 200, 20));
        const std::vector<std::uint8_t> clean = writeLevel(baked(track).level);
        const QDeadlineTimer end(std::chrono::seconds(secondsAsked() / 10));
        Random random(qEnvironmentVariableIntValue("CHICANE_MUTATION_SEED"));
        int rounds = 0;
        int raced = 0;
        for (; rounds < leastRounds || !end.hasExpired(); ++rounds) {
            raced += racesDamagedLevel(clean, random) ? 1 : 0;
        }
        qInfo("%d of %d were raced", raced, rounds);
        QVERIFY(raced > 0 && raced < rounds);
    }
};

CHICANE_TEST(app_mutation_test, MutationTest, QCoreApplication)
#include "mutation_test.moc"
