#include "core/edits/objects/object_edits.h"
#include "formats/io/files.h"
#include "formats/library/asset_library.h"
#include "formats/models/vox_file.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <rapidcheck.h>

using namespace chicane;
using namespace chicane::test;

namespace {

std::string trackWith(const std::string& members) {
    return R"({"format": "chicane-track", "version": 1, )" + members + "}";
}

double anyCoordinate() {
    const double scale = *rc::gen::element(1e-300, 1e-9, 0.1, 1.0, 1000.0, -0.0);
    return *rc::gen::resize(100, rc::gen::inRange(-1'000'000, 1'000'000)) / 1e6 * scale;
}

Vec3 anyPosition() {
    return {anyCoordinate(), anyCoordinate(), anyCoordinate()};
}

std::string anyText() {
    const auto pieces = rc::gen::element<std::string>("a", "\"", "\\", "\n", "é", "😀", "/*", "\t", " ", "}");
    return fmt::format("{}", fmt::join(*rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(pieces)), ""));
}

Track anyTrack() {
    Track track{.name = anyText(), .race = {RaceMode::Sprint, *rc::gen::inRange(1, 99), anyText()}};
    track.car.preset = *rc::gen::element(CarPreset::Rally, CarPreset::Muscle);
    track.car.spec = specOf(*rc::gen::element(CarPreset::Rally, CarPreset::Hatch));
    track.car.spec.filter.mask = *rc::gen::arbitrary<std::uint32_t>();
    for (int left = *rc::gen::inRange(0, 80); left > 0; --left) {
        const Cell cell{*rc::gen::inRange(10, 40), *rc::gen::inRange(0, 3), *rc::gen::element(0, 0, 0, 15)};
        const TileRef ref{*rc::gen::element<std::string>("city", "my set"),
                          *rc::gen::element<std::string>("curve", "é")};
        track.tiles.set(cell, track.tiles.tileFor(ref, *rc::gen::inRange(0, 4), *rc::gen::arbitrary<bool>()));
    }
    for (int left = *rc::gen::inRange(0, 5); left > 0; --left) {
        track.waypoints.put({anyText(), anyPosition(), 46.5, {anyText()}, {{"colour", {"[1,2]"}}}});
        const Tags tags{anyText(),
                        {{anyText(), anyText()}, {"flag", false}, {"huge", anyCoordinate() * 1e300}, {"tiny", 5e-324}}};
        track.ramps.put({.id = anyText(), .position = anyPosition(), .headingDegrees = anyCoordinate(), .tags = tags});
        track.markers.put({anyText(), anyPosition(), anyCoordinate(), MarkerKind::Prize, {}, tags});
        track.properties = tags.properties;
        const WallPoint point{{anyPosition(), anyPosition() / 4.0}, {{"note", {"1"}}}};
        track.walls.put({anyText(), 12.5, 0.5, true, {point, point}, {{"colour", {"2"}}}, tags});
        track.arcRoads.put({anyText(), false, {{point, 30.25, anyCoordinate() / 25}}, {}, tags});
        track.forceFields.put(
            {anyText(), anyPosition(), anyCoordinate(), 33, 20, 9, 71.5, true, {{"hum", {"true"}}}, tags});
        track.teleporters.put(
            {anyText(), {{{anyPosition(), anyCoordinate()}, {anyPosition(), anyCoordinate()}}}, 20, 9, true, {}, tags});
        track.props.put(
            {anyText(), {anyText(), anyText()}, anyPosition(), anyCoordinate(), 0.75, PropBody::Loose, {}, tags});
        track.beams.put({.id = anyText(),
                         .closed = true,
                         .points = {{{anyPosition(), anyPosition() / 4.0}, {{"note", {"true"}}}}}});
    }
    return track;
}

} // namespace

class TrackFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyTrackSurvivesExactly() {
        QVERIFY(rc::check([] {
            const Track track = anyTrack();
            const Track again = must(readTrack(writeTrack(track)));
            RC_ASSERT(again == track);
            RC_ASSERT(writeTrack(again) == writeTrack(track));
        }));
    }

    void whatCannotBeWrittenIsRefusedOnEntry() {
        for (const double bad : {std::nan(""), infinity}) {
            QVERIFY(!putObject(Track{}, Waypoint{"a", {0, bad, 0}}));
            QVERIFY(!putObject(Track{}, Ramp{"a", Vec3{0}, bad}));
            QVERIFY(!putObject(Track{}, PlacedMarker{"a", Vec3{0}, bad}));
            QVERIFY(!putObject(Track{}, Beam{.id = "a", .points = {{{Vec3{0}, {bad, 0, 0}}}}}));
            QVERIFY(!putObject(Track{}, Ramp{.id = "a", .tags = {"", {{"boost", bad}}}}));
            QVERIFY(!setProperties({}, {{"boost", bad}}));
        }
    }

    void aStampSurvivesAndIsNoTrack() {
        const Track track = sample("two-ways").track;
        const Stamp stamp = stampOf(track, {}, selectionIn(track, {{100, 0, 100}, {600, 0, 300}}));
        const Stamp again = must(readStamp(writeStamp(stamp)));
        QVERIFY(again.contents == stamp.contents && again.origin == stamp.origin);
        VERIFY_CONTAINS(errorOf(readTrack(writeStamp(stamp))), "not a chicane-track");
        VERIFY_CONTAINS(errorOf(readStamp(R"({"format": "chicane-stamp", "version": 3})")), "newer Chicane");
        VERIFY_CONTAINS(errorOf(readStamp(R"({"format": "chicane-stamp", "version": 1})")), "holds no tiles");
    }

    void theSamplesAreAsChicaneWritesThem() {
        for (const char* name : {"riverside", "two-ways", "slingshot", "highline", "orbit"}) {
            const std::string text = must(readFile(samplePath(name))).toStdString();
            QCOMPARE(writeTrack(must(readTrack(text))), text);
        }
    }

    void paintingOneCellChangesOneLine() {
        const Track track = sample("riverside").track;
        const QStringList before = QString::fromStdString(writeTrack(track)).split('\n');
        const QStringList after = QString::fromStdString(writeTrack(withTile(track, {4, 3}, "water"))).split('\n');
        QCOMPARE(after.size(), before.size());
        QCOMPARE(std::ranges::count_if(after, [&](const QString& line) { return !before.contains(line); }), 1);
    }

    void unknownKeysAreKept() {
        const std::string text = writeTrack(must(readTrack(trackWith(
            R"("studio": {"a": [1]}, "race": {"weather": "rain"}, "ramps": [{"id": "r", "position": [1, 2, 3], "tint": null}])"))));
        VERIFY_CONTAINS(text, R"("studio": {"a":[1]})");
        VERIFY_CONTAINS(text, R"("weather": "rain")");
        VERIFY_CONTAINS(text, R"("tint": null)");
    }

    void aFileSavedByOtherToolsReadsTheSame() {
        const QByteArray clean = "// A comment\n" + QByteArray::fromStdString(writeTrack(sample("two-ways").track));
        const QByteArray text = "\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n").replace("  ", "\t");
        QCOMPARE(writeTrack(must(readTrack(textOf(text)))), clean.toStdString());
    }

    void otherKeyOrdersAndMissingKeysReadTheSame() {
        const Track track = sample("riverside").track;
        QJsonObject root = QJsonDocument::fromJson(QByteArray::fromStdString(writeTrack(track))).object();
        for (const char* key : {"car", "tileSets", "waypoints", "race"}) {
            root.remove(key);
        }
        for (const auto format : {QJsonDocument::Indented, QJsonDocument::Compact}) {
            QCOMPARE(writeTrack(must(readTrack(textOf(QJsonDocument(root).toJson(format))))), writeTrack(track));
        }
    }

    void pathsSurviveMovesLinksAndOddNames() {
        const QTemporaryDir temporary;
        const QDir folder(QFileInfo(temporary.path()).canonicalFilePath());
        QVERIFY(folder.mkpath("game/tracks") && folder.mkpath("far/away"));
        copyCitySet(folder.filePath("game/kunst für alle"));
        Track track = loopTrack();
        track.tileSets["city"] = folder.filePath("game/kunst für alle/city.tileset").toStdString();
        must(saveTrack(track, folder.filePath("game/tracks/峠.track")));
        const QByteArray bytes = must(readFile(folder.filePath("game/tracks/峠.track")));
        QVERIFY(QDir(folder).rename("game", "moved"));
        QVERIFY(QFile::link(folder.filePath("moved/tracks"), folder.filePath("far/away/folder")));
        QVERIFY(QFile::link(folder.filePath("moved/tracks/峠.track"), folder.filePath("far/file.track")));

        const auto chicane = [&](const QStringList& arguments) {
            return runProgram(CHICANE_PROGRAM_DIR "/chicane", arguments, folder.filePath("far")).exitCode;
        };
        for (const char* path : {"../moved/tracks/峠.track", "away/folder/峠.track", "file.track"}) {
            QCOMPARE(chicane({"check", path}), 0);
            QCOMPARE(chicane({"convert", path, path}), 0);
            QCOMPARE(must(readFile(folder.filePath("moved/tracks/峠.track"))), bytes);
            for (const char* copy : {"away/copy.track", "away/folder/copy.track"}) {
                QCOMPARE(chicane({"convert", path, copy}), 0);
                QCOMPARE(chicane({"check", copy}), 0);
            }
        }
        QVERIFY(QFileInfo(folder.filePath("far/file.track")).isSymLink());
    }

    void badFilesNameThePlaceAndTheCause() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "empty"},
            {"[]", "not a chicane-track"},
            {"{\n\"format\": \"chicane-track\",\n<<<<<<< HEAD\n", "line 3: this is a merge conflict marker"},
            {"{\n\n\"name\": \"a\nb\"}", "line 3"},
            {R"({"format": "chicane-track", "version": 3})", "newer Chicane"},
            {trackWith("\"name\": \"Rivi\xE8re\""), "save the file as UTF-8"},
            {trackWith(R"("name": “Quay”)"), "curly quotes"},
            {trackWith(R"("size": [5, 5,])"), "has a comma after it"},
            {trackWith(R"("name": "art\city")"), "write / instead"},
            {trackWith(R"("size": [NaN, 5])"), R"("size": [NaN, 5])"},
            {trackWith(R"("Ramps": [])"), R"(the key "Ramps" must be spelt "ramps")"},
            {trackWith(R"("car": {"topspeed": 50})"), R"(car: the key "topspeed" must be spelt "topSpeed")"},
            {trackWith(R"("size": [2000, 5])"), "size: the map is 2000 x 5"},
            {trackWith(R"("name": "a", "name": "b")"), "\"name\" stands twice"},
            {trackWith(R"("ramps": [{}, {"id": "a", "id": "b"}])"), "ramps[1]: the key \"id\" stands twice"},
            {trackWith(R"("properties": {"a": [1]})"), "properties.a: expected true, false, a number or a text"},
            {trackWith(R"("markers": [{"id": "m", "position": [0, 0, 0], "kind": "pit"}])"), "markers[0].kind"},
            {trackWith(R"("race": {"mode": "rally"})"), "race.mode: \"rally\" is not one of"},
            {trackWith(R"("car": {"grip": 40})"), "car: grip is 40"},
            {trackWith(R"("race": {"laps": 2.5})"), "race.laps: expected a whole number"},
            {trackWith(R"("ramps": [{"id": "r"}])"), "ramps[0]: the key \"position\" is missing"},
            {trackWith(R"("ramps": [{"id": "r", "position": [1, "2", 3]}])"),
             "ramps[0].position[1]: expected a number"},
            {trackWith(R"("ramps": [{"id": "r", "position": [1e999, 2, 3]}])"), "the number is too big"},
            {trackWith(R"("ramps": [{"id": "r", "position": [1e9, 2, 3]}])"), "ramps[0]: position x"},
            {trackWith(R"("tiles": [[60, 0, 2, "city", "park*2000000000"]])"), "tiles[0]: cell 68, 2"},
            {trackWith(R"("tiles": [[1, 0, 2, "city", "park@45"]])"), "\"park@45\" is not like"},
            {trackWith(R"("tiles": [[1, 0, 2, "city", "park"], [1, 0, 2, "city", "water"]])"), "already has a tile"},
            {trackWith(R"("tiles": [[33, 0, 2, "city", "park"], [1, 0, 2, "city", "water*40"]])"),
             "tiles[1]: cell 33, 2 on level 0 already has a tile"},
            {trackWith(R"("tiles": [[-1, 0, 2, "city", "park*3"]])"), "cell -1, 2 on level 0 is outside"},
            {trackWith("\"deep\": " + std::string(100, '[')), "limit of 64"},
        };
        for (const auto& [text, message] : cases) {
            VERIFY_CONTAINS(errorOf(readTrack(text)), message);
        }
    }

    void wholeNumbersMayHaveAPoint() {
        const Track track = must(readTrack(trackWith(R"("race": {"laps": 2.0}, "car": {"mask": 4294967295.0})")));
        QCOMPARE(track.race.laps, 2);
        QCOMPARE(track.car.spec.filter.mask, 4294967295U);
        for (const std::string mask : {"1.5", "-1", "4294967296"}) {
            VERIFY_CONTAINS(errorOf(readTrack(trackWith(R"("car": {"mask": )" + mask + "}"))), "of up to 32 bits");
        }
    }

    void aRowThatWasTypedByHandMayBeOfAnyLength() {
        const Track track = must(readTrack(trackWith(R"("tiles": [
            [41, 0, 2, "city", "diner"], [3, 0, 2, "city", " park*37  water@90 "], [900, 0, 0, "city", ""]])")));
        QCOMPARE(track.tiles.count(), 39);
        QCOMPARE(track.tiles.countOfKind(track.tiles.at({3, 2}).kind), 37);
        VERIFY_CONTAINS(writeTrack(track), R"([3, 0, 2, "city", "park*13"],
    [16, 0, 2, "city", "park*16"],
    [32, 0, 2, "city", "park*8 water@90 diner"]
)");
    }

    void pathsThatWereTypedOnWindowsAreFollowedOrExplained() {
        const QTemporaryDir folder;
        copyCitySet(folder.filePath("art"));
        const QString path = folder.filePath("a.track");
        must(writeFile(path, QByteArray::fromStdString(trackWith(R"("tileSets": {"own": "art\\city.tileset"})"))));
        QVERIFY(QFile::exists(QString::fromStdString(must(loadTrack(path)).tileSets.at("own"))));
        VERIFY_CONTAINS(errorOf(loadTrack(folder.filePath("A.Track"))),
                        R"(there is "a.track", but letter case counts)");
    }

    void aFailedSaveNamesTheFile() {
        const QTemporaryDir folder;
        VERIFY_CONTAINS(errorOf(saveTrack({}, folder.filePath("missing/a.track"))), "missing/a.track: cannot write");
    }

    void theBuiltInSetWorksAsADesignersOwn() {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkpath("tracks"));
        copyCitySet(folder.filePath("art"));
        Track track = loopTrack();
        track.tileSets["city"] = folder.filePath("art/city.tileset").toStdString();
        const QString path = folder.filePath("tracks/a.track");
        must(saveTrack(track, path));
        VERIFY_CONTAINS(must(readFile(path)).toStdString(), R"("city": "../art/city.tileset")");
        QVERIFY(check(must(AssetLibrary().loadAndBake(path))).empty());

        QVERIFY(QFile::remove(folder.filePath("art/curve.vox")));
        const Baked without = must(AssetLibrary().loadAndBake(path));
        VERIFY_CONTAINS(check(without).front().message, "curve.vox");
        QVERIFY(without.track.tiles == track.tiles);
    }

    void voxFilesKeepVoxelsColoursAndGlow() {
        VoxelModel model({3, 4, 5});
        model.palette[7] = Colour::fromHex(0x102030, true);
        model.set({2, 3, 0}, 7);
        const QByteArray bytes = writeVox(model);
        QVERIFY(must(readVox(bytes)) == model);
        QVERIFY(bytes.contains(QByteArray("\x02\x04\x03\x07", 4)));
        VERIFY_CONTAINS(errorOf(readVox(bytes.left(100))), "cut short");
    }
};

CHICANE_TEST(formats_track_file_test, TrackFileTest, QCoreApplication)
#include "track_file_test.moc"
