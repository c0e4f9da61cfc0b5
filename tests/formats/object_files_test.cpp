#include "formats/library/asset_library.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/track_model.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QtEndian>
#include <nlohmann/json.hpp>

using namespace chicane;
using namespace chicane::test;

namespace {

using Json = nlohmann::json;

std::string fileOfVersion(const std::string& keys, int version = 2) {
    return fmt::format(R"({{"format": "chicane-track", "version": {}, {}}})", version, keys);
}

Json& itemOf(Json& list, const char* key, const std::string& value) {
    const auto found = std::ranges::find_if(list, [&](const Json& item) { return item.value(key, "") == value; });
    if (found == list.end()) {
        throw std::runtime_error("there is no " + value);
    }
    return *found;
}

const std::string byHand = R"("objectTypes": [
  {"name": "coin", "shape": {"box": [40, 12, 6]}, "effect": "trigger", "colour": [255, 200, 0],
   "properties": [{"name": "value", "type": "integer", "min": 1, "max": 100, "default": 5, "help": "Points"},
                  {"name": "tint", "type": "colour", "default": [255, 0, 16]}]}],
"objects": [{"id": "c1", "type": "coin", "position": [700, 0, 238], "heading": 90, "pitch": 0, "roll": 0, "properties": {"value": 10}}])";

} // namespace

class ObjectFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void typesAndObjectsAreReadAndWrittenBack() {
        QVERIFY(must(readTrack(writeTrack(coinTrack()))) == coinTrack());
        for (const int version : {1, 2}) {
            const Track track = must(readTrack(fileOfVersion(byHand, version)));
            QVERIFY(baked(track).level.objects->at(0).properties == (Properties{{"value", 10.0}, {"tint", "#ff0010"}}));
            VERIFY_CONTAINS(writeTrack(track), R"("help": "Points")");
            VERIFY_CONTAINS(writeTrack(track), R"("version": 2)");
        }
    }

    void aFaultyTypeIsRefusedWithItsPlaceAndCause() {
        const auto errorFor = [](const std::string& keys) {
            return errorOf(readTrack(fileOfVersion(R"("objectTypes": [{"name": "a", )" + keys + "}]")));
        };
        VERIFY_CONTAINS(errorFor(R"("shape": "box")"), "objectTypes[0].shape: it must be");
        VERIFY_CONTAINS(errorFor(R"("shape": {"box": [1, 0, 1]})"), "its height is 0");
        VERIFY_CONTAINS(errorFor(R"("effect": "fly")"), "is not one of: none, trigger");
        VERIFY_CONTAINS(errorFor(R"("effect": "solid")"), "a box or a sphere");
        VERIFY_CONTAINS(errorFor(R"("properties": [{"name": "n", "type": "integer", "max": 3, "default": 4}])"),
                        "its default: n is 4");
        VERIFY_CONTAINS(errorFor(R"("properties": [{"name": "n", "type": "choice"}])"), "at least one");
        VERIFY_CONTAINS(errorFor(R"("effect": "boost", "properties": [{"name": "speed", "type": "text"}])"),
                        "to be a number");
        VERIFY_CONTAINS(errorFor(R"("effect": "none"}, {"name": "a")"), "two object types are named");
    }

    void aDesignersOwnKeysOfTheseNamesSurviveFromVersion1() {
        Track track =
            must(readTrack(fileOfVersion(R"("objects": {"mine": 1}, "paths": ["a/b"], "ObjectTypes": 3)", 1)));
        QCOMPARE(track.unknown.size(), 3U);
        QVERIFY(must(readTrack(writeTrack(track))) == track);
        const QTemporaryDir folder;
        must(saveTiledMap(track, *city(), folder.filePath("a.tmj")));
        QVERIFY(must(loadTiledMap(folder.filePath("a.tmj"))).track == track);
        track.objects.put({"b", "boost-pad"});
        const Track reread = must(readTrack(writeTrack(track)));
        QVERIFY(reread.objects == track.objects && reread.unknown.size() == 3 &&
                reread.unknown.at("objects-v1").json == R"({"mine":1})");
    }

    void aTileSetSharesTypesAndItsTilesCarryObjects() {
        const QTemporaryDir folder;
        copyCitySet(folder.path());
        const QString path = folder.filePath("city.tileset");
        TileSetSpec set = must(loadTileSet(path));
        VERIFY_CONTAINS(writeTileSet(set), R"("version": 1)");
        set.objectTypes = coinTrack().objectTypes;
        set.objectTypes["coin"].model = {"", "cone"};
        TileSpec& curve = *std::ranges::find(set.tiles, "curve", &ArtSpec::name);
        curve.objects = {{"coin", {10, 0, 10}, 45, {{"value", 3.0}}}};
        curve.properties = {{"music", "calm"}};
        QVERIFY(must(readTileSet(writeTileSet(set))) == set);
        must(writeFile(path, QByteArray::fromStdString(writeTileSet(set))));

        Track track = loopTrack();
        track.tileSets["city"] = path.toStdString();
        must(saveTrack(track, folder.filePath("a.track")));
        const Baked loop = must(AssetLibrary().loadAndBake(folder.filePath("a.track")));
        QCOMPARE(loop.level.objects->size(), 8U);
        const LevelObject& coin = *std::ranges::find(*loop.level.objects, "9,2,0#1", &LevelObject::id);
        COMPARE_NEAR(coin.placement.position, (track.tiles.at({9, 2}).placementIn({9, 2}).toWorld(Vec3{10, 0, 10})),
                     1e-9);
        QVERIFY(coin.model == "city/cone" && coin.properties.at("value") == PropertyValue(3.0) &&
                coin.properties.contains("metal"));
        QVERIFY(std::ranges::find(*loop.level.objects, "9,2,0", &LevelObject::id)->properties == curve.properties);
    }

    void typesAreTiledsClasses() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.tmj");
        Track track = coinTrack();
        track.objectTypes["bubble"] = {{"bubble", ObjectShape::Sphere, Vec3{30}}};
        track.objects.put(
            {.id = "s", .type = "bubble", .position = {300.123456789, 4, 300}, .headingDegrees = -33, .width = 50});
        QCOMPARE(must(saveTiledMap(track, *city(), path)).written.size(), 3);
        QVERIFY(must(loadTiledMap(path)).track == track);
        Json classes = Json::parse(must(readFile(folder.filePath("a.types.json"))).toStdString());
        QCOMPARE(itemOf(itemOf(classes, "name", "coin")["properties"], "name", "value").dump(),
                 R"({"name":"value","type":"int","value":5})");

        Json map = Json::parse(must(readFile(path)).toStdString());
        Json& objects = itemOf(map["layers"], "name", "Objects")["objects"];
        QVERIFY(itemOf(objects, "type", "bubble")["ellipse"] == true);
        Json& first = itemOf(objects, "name", "First <coin>");
        QVERIFY(first["type"] == "coin" && first["width"] == 40 &&
                itemOf(first["properties"], "name", "next")["type"] == "object");
        first["width"] = 60;
        itemOf(first["properties"], "name", "tint")["value"] = "#ff00ff00";
        itemOf(first["properties"], "name", "next")["value"] = 900;
        objects.push_back({{"id", 900},
                           {"class", "coin"},
                           {"x", 100},
                           {"y", 200},
                           {"width", 40},
                           {"height", 6},
                           {"properties", {{{"name", "value"}, {"type", "int"}, {"value", 7}}}}});
        must(writeFile(path, QByteArray::fromStdString(map.dump())));
        const ImportedTrack edited = must(loadTiledMap(path));
        const PlacedObject& coin = *edited.track.objects.find("c1");
        const PlacedObject& drawn = *edited.track.objects.find(std::get<std::string>(coin.tags.properties.at("next")));
        QVERIFY(edited.leftOut.empty() && coin.width == 60 &&
                coin.tags.properties.at("tint") == PropertyValue("#00ff00"));
        QVERIFY(
            drawn ==
            (PlacedObject{.id = drawn.id, .type = "coin", .position = {120, 0, 203}, .tags = {{}, {{"value", 7.0}}}}));
    }

    void anObjectIsOneRecordAndOneNodeThatHoldsItsMesh() {
        Track track = coinTrack();
        track.props.put({.id = "p", .position = {300, 0, 300}, .tags = {"Lucky cone"}});
        const Baked loop = baked(track);
        Json level = Json::parse(trackJson(loop.level).toStdString());
        const Json& coin = itemOf(level["objects"], "id", "c2");
        QVERIFY(coin["type"] == "coin" && coin["shape"]["box"] == (Json{40, 12, 6}) && coin["effect"] == "pickup");
        QVERIFY(coin["properties"]["value"] == 5 && coin["properties"]["metal"] == "silver" &&
                coin["properties"]["returnsAfter"] == 10);
        QVERIFY(itemOf(level["objects"], "id", "p")["model"] == "city/cone" &&
                itemOf(level["objects"], "id", "rail")["length"] == 100);
        QCOMPARE(itemOf(level["objectTypes"], "name", "coin")["properties"].size(), 8U);

        const QByteArray model = must(trackModel(loop));
        Json nodes = Json::parse(model.mid(20, qFromLittleEndian<quint32>(model.data() + 12)).toStdString())["nodes"];
        for (const auto& [name, id] : {std::pair("First <coin>", "c1"), {"coin c2", "c2"}, {"Lucky cone", "p"}}) {
            QCOMPARE(std::ranges::count_if(nodes, [wanted = name](const Json& node) { return node["name"] == wanted; }),
                     1);
            QVERIFY(itemOf(nodes, "name", name).contains("mesh") && itemOf(nodes, "name", name)["extras"]["id"] == id);
        }
    }

    void theCommandLineListsEventsAlikeFromATrackAndItsPack() {
        const CommandLine line;
        must(saveTrack(coinTrack(), line.at("a.track")));
        QCOMPARE(line.json({"info", "a.track"})["objects"].toInt(), 3);
        QVERIFY(line.json({"race", "a.track"})["events"].isUndefined());
        const QJsonArray events = line.json({"race", "a.track", "--events", "--racers", "1"})["events"].toArray();
        const auto count = [&](const QString& kind, const QJsonValue& object) {
            return std::count_if(events.begin(), events.end(), [&](const QJsonValue& event) {
                return event["kind"] == kind && event["object"] == object && event["racer"] == 1;
            });
        };
        QVERIFY(count("enter", "c1") == 3 && count("leave", "b1") == 3 && count("lap", QJsonValue::Null) == 3 &&
                count("finish", QJsonValue::Null) == 1);
        VERIFY_CONTAINS(line.chicane({"export", "a.track", "--target", "all", "-o", ".", "--name", "Cup"}).out,
                        "the ROM leaves out pickups");
        QCOMPARE(line.json({"race", "Cup.zip", "--events", "--racers", "1"})["events"].toArray(), events);
        QCOMPARE(line.json({"info", "Cup.romfs"})["objects"].toInt(), 3);
    }
};

CHICANE_TEST(formats_object_files_test, ObjectFilesTest, QCoreApplication)
#include "object_files_test.moc"
