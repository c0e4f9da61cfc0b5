#include "drawing/plan_painter.h"
#include "formats/library/asset_library.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "tests/support/fixtures.h"

#include <QPainter>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

using namespace chicane;
using namespace chicane::test;
using Json = nlohmann::json;

namespace {

Json& layerNamed(Json& map, const std::string& name) {
    return *std::ranges::find_if(map["layers"], [&](const Json& layer) { return layer["name"] == name; });
}

Json& propertyNamed(Json& owner, const std::string& name) {
    return (
        *std::ranges::find_if(owner["properties"], [&](const Json& each) { return each["name"] == name; }))["value"];
}

/// A track with something of everything, and numbers that Tiled cannot write exactly.
Track awkwardTrack() {
    Track track = sample("orbit").track;
    track.name = "A \"name\" & <more>";
    track.properties = {{"third", 1.0 / 3}, {"night", true}, {"chicane.own", "kept"}};
    track.unknown["later"].json = "[1]";
    track.car.spec.mass = 123.456;
    track.ramps.put(
        {"r", {100.1 / 3, 1.0 / 7, 200}, 400.0 / 9, 24, 17, 5, {{"x", {"{}"}}}, {"Big air", {{"score", 0.1}}}});
    track.markers.put({"m", {50, 0, 60}, 90, MarkerKind::Prize});
    for (int pose = 0; pose < 8; ++pose) {
        track.tiles.set({pose, 0, pose / 4 * 2}, track.tiles.tileFor({"city", "diner"}, pose % 4, pose >= 4));
    }
    track.tiles.set({9, 0}, track.tiles.tileFor({"lost", "castle"}, 1));
    return track;
}

} // namespace

class TiledTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString at(const QString& name) const { return m_folder.filePath(name); }

    void runTiled(const QString& program, const QStringList& arguments) const {
        const QStringList settings{"QT_QPA_PLATFORM=offscreen", "HOME=" + m_folder.path(), program};
        const Run run = runProgram("env", settings + arguments, m_folder.path());
        if (run.exitCode != 0) {
            throw std::runtime_error(run.err);
        }
    }

    Json mapOf(const Track& track) const {
        must(saveTiledMap(track, *city(), at("map.tmj")));
        return Json::parse(must(readFile(at("map.tmj"))).toStdString());
    }

    /// As Tiled saves it.
    Result<ImportedTrack> throughTiled(const Json& map) const {
        must(writeFile(at("edited.tmj"), QByteArray::fromStdString(map.dump())));
        runTiled("tiled", {"--export-map", "json", "edited.tmj", "saved.tmj"});
        return loadTiledMap(at("saved.tmj"));
    }

private Q_SLOTS:
    void everySampleSurvivesTiledWithTheSameRace() {
        for (const QString& path : samplePaths()) {
            const Track track = must(loadTrack(path));
            const ImportedTrack back = must(throughTiled(mapOf(track)));
            QCOMPARE(writeTrack(back.track), writeTrack(track));
            QCOMPARE(cleanRaceHash(baked(back.track).level), cleanRaceHash(baked(track).level));
            QCOMPARE(back.leftOut.size(), 0U);
        }
    }

    void soDoesEveryDetailEvenByWayOfTmx() {
        const Track track = awkwardTrack();
        QCOMPARE(writeTrack(must(throughTiled(mapOf(track))).track), writeTrack(track));
        runTiled("tiled", {"--export-map", "tmx", "map.tmj", "map.tmx"});
        runTiled("tiled", {"--export-map", "json", "map.tmx", "again.tmj"});
        QCOMPARE(writeTrack(must(loadTiledMap(at("again.tmj"))).track), writeTrack(track));
    }

    void theCommandLineKeepsTileSetsAcrossFolders() {
        copyCitySet(at("art"));
        must(makeFolder(at("maps/deep")));
        const Track track = withMainTileSet(loopTrack(), at("art/city.tileset"));
        must(saveTrack(track, at("own.track")));
        QCOMPARE(runProgram(CHICANE_PROGRAM_DIR "/chicane", {"convert", "own.track", "maps/own.tmj"}, m_folder.path())
                     .exitCode,
                 0);
        runTiled("tiled", {"--export-map", "json", "maps/own.tmj", "maps/beside.tmj"});
        QVERIFY(must(loadTiledMap(at("maps/beside.tmj"))).track == track);
        runTiled("tiled", {"--export-map", "json", at("maps/own.tmj"), at("maps/deep/own.tmj")});
        QCOMPARE(
            runProgram(CHICANE_PROGRAM_DIR "/chicane", {"convert", "maps/deep/own.tmj", "back.track"}, m_folder.path())
                .exitCode,
            0);
        QCOMPARE(must(readFile(at("back.track"))), must(readFile(at("own.track"))));
    }

    void tiledDrawsEachTurnAndMirrorAsThePlanDoes() {
        Track track{.tiles = TileMap({8, 1})};
        for (int pose = 0; pose < 8; ++pose) {
            track.tiles.set({pose, 0}, track.tiles.tileFor({"city", "park"}, pose % 4, pose >= 4));
        }
        mapOf(track);
        runTiled("tmxrasterizer", {"map.tmj", "drawn.png"});
        const QImage drawn(at("drawn.png"));
        QCOMPARE(drawn.size(), QSize(8 * 68, 68));
        const TileView view(track.tiles, *city());
        track.tiles.forEach([&](const Cell& cell, Tile tile) {
            const Texture& plan = view.kindOf(tile)->plan;
            int alike = 0;
            for (int slot = 0; slot < 68 * 68; ++slot) {
                const Vec3 place =
                    tile.placementIn(cell).toWorld({slot % 68 - 33.5, 0, std::floor(slot / 68.0) - 33.5});
                const QRgb pixel = drawn.pixel(static_cast<int>(place.x), static_cast<int>(place.z));
                alike += std::abs(qRed(pixel) - plan.texels[slot].red) < 4 ? 1 : 0;
            }
            QVERIFY2(alike > 68 * 68 * 98 / 100, qPrintable(QString("pose %1: %2").arg(cell.x).arg(alike)));
        });
    }

    void compressedLayersReadAlike() {
        Track track = withTile(roadTrack({{{2, 2}, {290, 2}}}, 300), {299, 299}, "office", 3);
        Json map = mapOf(track);
        QVERIFY(map["layers"][0]["compression"] == "zlib");
        QVERIFY(must(throughTiled(map)).track == track);
        map["infinite"] = true;
        QVERIFY(must(throughTiled(map)).track.tiles.count() == track.tiles.count());

        map["layers"][0]["data"] = "AAAA";
        must(writeFile(at("bad.tmj"), QByteArray::fromStdString(map.dump())));
        VERIFY_CONTAINS(errorOf(loadTiledMap(at("bad.tmj"))), "bad.tmj: layers[0].data: it is damaged");
        map["layers"][0]["compression"] = "zstd";
        must(writeFile(at("bad.tmj"), QByteArray::fromStdString(map.dump())));
        VERIFY_CONTAINS(errorOf(loadTiledMap(at("bad.tmj"))), "it is damaged");
        map["layers"][0]["compression"] = "lzma";
        must(writeFile(at("bad.tmj"), QByteArray::fromStdString(map.dump())));
        VERIFY_CONTAINS(errorOf(loadTiledMap(at("bad.tmj"))), R"("lzma" is not one of Tiled's compressions)");
    }

    void editsMadeInTiledComeBack() {
        Track track = loopTrack();
        track.ramps.put({"r", {300, 0, 170}, 90});
        track.waypoints.put({"a", {200, 0, 170}, 46, {"b"}});
        track.waypoints.put({"b", {400, 0, 170}});
        track.beams.put({"c", 12, 2, false, {{{{100, 9, 100}, {50, 0, 0}}}, {{{300, 20, 100}, {50, 0, 0}}}}});
        Json map = mapOf(track);
        Json& ramps = layerNamed(map, "Ramps")["objects"];
        Json copy = ramps[0];
        copy.update({{"id", 90}, {"rotation", 0}, {"x", 500}, {"y", 600}, {"width", 30}});
        propertyNamed(copy, "chicane.height") = 8;
        ramps.insert(ramps.begin(), copy);
        Json& line = layerNamed(map, "Beams")["objects"][0]["polyline"];
        line.insert(line.begin() + 1, Json{{"x", 100}, {"y", 30}});
        layerNamed(map, "Waypoints")["objects"].push_back(
            {{"id", 91},
             {"x", 1},
             {"y", 2},
             {"point", true},
             {"name", "Drawn"},
             {"properties",
              {{{"name", "chicane.next"},
                {"type", "object"},
                {"value", layerNamed(map, "Waypoints")["objects"][0]["id"]}}}}});
        propertyNamed(map, "chicane.laps") = 7;
        layerNamed(map, "Level 0")["data"][0] = 0xA0000002U;

        const ImportedTrack back = must(throughTiled(map));
        QCOMPARE(back.leftOut.size(), 0U);
        QCOMPARE(back.track.race.laps, 7);
        QCOMPARE(tileAt(back.track, {0, 0}), "curve@270");
        QVERIFY(back.track.ramps.size() == 2 && *back.track.ramps.find("r") == *track.ramps.find("r"));
        const Ramp& added = *std::ranges::find(back.track.ramps, 8.0, &Ramp::height);
        COMPARE_NEAR(added.position, Vec3(515, 0, 600), 1e-9);
        QVERIFY(added.width == 30 && added.headingDegrees == 0);
        const std::vector<BeamPoint>& points = back.track.beams.find("c")->points;
        QVERIFY(points.size() == 3 && points[2] == track.beams.find("c")->points[1]);
        COMPARE_NEAR(points[1].position, Vec3(200, 9, 130), 1e-9);
        COMPARE_NEAR(points[1].velocity, Vec3(50, 0, 0), 1e-9);
        const Waypoint& drawn =
            *std::ranges::find(back.track.waypoints, "Drawn", [](const Waypoint& each) { return each.tags.name; });
        QVERIFY(drawn.next == std::vector<std::string>{"a"});

        propertyNamed(layerNamed(map, "Ramps")["objects"][0], "chicane.height") = -1;
        VERIFY_CONTAINS(errorOf(throughTiled(map)), "saved.tmj: object 90: height is -1");
    }

    void aChainThatIsMovedAndAddedToKeepsWhatTiledCannotShow() {
        const Track hill = must(loadTrack(testFile("tiled/hill.track")));
        const Track moved = must(loadTiledMap(testFile("tiled/moved.tmj"))).track;
        const std::vector<RoadPoint>& points = moved.arcRoads.begin()->points;
        QCOMPARE(points.size(), 5U);
        for (const RoadPoint& old : hill.arcRoads.begin()->points) {
            QVERIFY(std::ranges::any_of(points, [&](const RoadPoint& point) {
                return flatDistance(point.position, old.position) < 15 && point.position.y == old.position.y &&
                       point.width == old.width && point.bankDegrees == old.bankDegrees;
            }));
        }
        const Track track = must(loadTiledMap(testFile("tiled/tiled-add-and-move.tmj"))).track;
        for (const auto& [index, height, speed] : {std::tuple{0, 6.0, 60.0}, {1, 20, 90}, {2, 6, 120}}) {
            const BeamPoint& point = track.beams.begin()->points.at(index);
            QCOMPARE(point.position.y, height);
            COMPARE_NEAR(glm::length(point.velocity), speed, 1e-6);
        }
    }

    void aFlipMirrorsDirections() {
        const Track track = must(loadTiledMap(testFile("tiled/tiled-flip.tmj"))).track;
        COMPARE_NEAR(track.beams.begin()->points[1].position, Vec3(520, 20, 170), 1e-6);
        COMPARE_NEAR(track.beams.begin()->points[1].velocity, Vec3(-90, 0, 0), 1e-6);
        COMPARE_NEAR(track.walls.begin()->points[0].velocity, Vec3(-1, 0, 0), 1e-6);
        COMPARE_NEAR(track.walls.begin()->points[1].velocity, Vec3(0, 0, 1), 1e-6);
    }

    void cutsAndTilesFollowTheMapsNewEdges() {
        const Track resized = must(loadTiledMap(testFile("tiled/tiled-resize.tmj"))).track;
        QVERIFY((resized.cuts == std::vector<Vec3>{{1054, 0, 300}, {578, 0, 300}}));
        const ImportedTrack infinite = must(loadTiledMap(testFile("tiled/tiled-infinite.tmj")));
        QCOMPARE(infinite.leftOut.size(), 0U);
        QCOMPARE(infinite.track.tiles.count(), must(loadTrack(testFile("tiled/tiled-before.track"))).tiles.count());
    }

    void aTileSetInAFileOfItsOwnIsRead() {
        Json map = mapOf(loopTrack());
        Json sheet = map["tilesets"][0];
        sheet.erase("firstgid");
        sheet["type"] = "tileset";
        must(writeFile(at("sheet.tsj"), QByteArray::fromStdString(sheet.dump())));
        runTiled("tiled", {"--export-tileset", "tsx", "sheet.tsj", "sheet.tsx"});
        for (const char* source : {"sheet.tsj", "sheet.tsx"}) {
            map["tilesets"][0] = {{"firstgid", 1}, {"source", source}};
            QVERIFY(must(throughTiled(map)).track == loopTrack());
        }
        QVERIFY(QFile::remove(at("sheet.tsx")));
        VERIFY_CONTAINS(errorOf(loadTiledMap(at("saved.tmj"))), "sheet.tsx");
    }

    void propertiesKeepTiledsTypes() {
        const Json added{{{"name", "count"}, {"type", "int"}, {"value", 3}},
                         {{"name", "music"}, {"type", "file"}, {"value", "song.ogg"}},
                         {{"name", "tint"}, {"type", "color"}, {"value", "#ff102030"}}};
        Json map = mapOf(loopTrack());
        map["properties"].insert(map["properties"].end(), added.begin(), added.end());
        const Json again = mapOf(must(readTrack(writeTrack(must(throughTiled(map)).track))))["properties"];
        for (const Json& property : added) {
            QVERIFY2(std::ranges::count(again, property) == 1, again.dump().c_str());
        }
    }

    void aGroupGivesItsLevelAndOffsetToItsTiles() {
        Json map = mapOf(withTile({}, {3, 3}, "park"));
        Json tiles = layerNamed(map, "Level 0");
        tiles["name"] = "Ground";
        layerNamed(map, "Level 0") = {{"id", 70},
                                      {"type", "group"},
                                      {"name", "Level 1"},
                                      {"offsetx", 136},
                                      {"opacity", 1},
                                      {"visible", true},
                                      {"layers", Json::array({tiles})}};
        QCOMPARE(tileAt(must(throughTiled(map)).track, {5, 3, 1}), "park");
    }

    void whatCannotBeCarriedOverIsListed() {
        Track track = loopTrack();
        track.waypoints.put({"a", {200, 0, 170}, 46, {"gone"}});
        VERIFY_CONTAINS(must(saveTiledMap(track, *city(), at("map.tmj"))).leftOut.at(0), "waypoint a to gone");

        Json map = mapOf(loopTrack());
        layerNamed(map, "Level 0")["data"][0] = 24;
        layerNamed(map, "Ramps")["objects"].push_back(
            {{"id", 7}, {"x", 0}, {"y", 0}, {"width", 9}, {"height", 9}, {"ellipse", true}});
        layerNamed(map, "Props")["objects"].push_back({{"id", 8}, {"x", 0}, {"y", 0}, {"type", "monster"}});
        map["layers"].push_back({{"id", 40}, {"type", "imagelayer"}, {"name", "Sketch"}, {"image", "map.tiles.png"}});
        const ImportedTrack back = must(throughTiled(map));
        QVERIFY(back.track == loopTrack());
        QCOMPARE(back.leftOut.size(), 4U);
        VERIFY_CONTAINS(back.leftOut[0], "1 of the tiles that are not from Chicane's tile sheet");
        VERIFY_CONTAINS(back.leftOut[1], "object 7: a ramp must be a rectangle");
        VERIFY_CONTAINS(back.leftOut[2], R"(object 8, whose type "monster")");
        VERIFY_CONTAINS(back.leftOut[3], "Sketch");
    }
};

CHICANE_TEST(formats_tiled_test, TiledTest, QCoreApplication)
#include "tiled_test.moc"
