#include "core/level/level_queries.h"
#include "core/model/names.h"
#include "core/simulation/race.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/track_model.h"
#include "tests/support/fixtures.h"

#include <QtEndian>

#include <nlohmann/json.hpp>

using namespace chicane;
using namespace chicane::test;
using Json = nlohmann::json;

namespace {

Vec3 vectorOf(const Json& list) {
    return {list.at(0), list.at(1), list.at(2)};
}

/// Reads a model as an engine would, in units again.
class GltfScene {
public:
    explicit GltfScene(const QByteArray& bytes) {
        const auto length = qFromLittleEndian<quint32>(bytes.constData() + 12);
        json = Json::parse(bytes.mid(20, length).toStdString());
        m_buffer = bytes.mid(28 + qsizetype{length});
    }

    Json json;

    std::vector<Json> nodesIn(const std::string& group) const {
        std::vector<Json> nodes;
        for (const Json& node : json["nodes"]) {
            for (const int child : node["name"] == group ? node["children"] : Json::array()) {
                nodes.push_back(json["nodes"][child]);
            }
        }
        return nodes;
    }

    static Vec3 placeOf(const Json& node, const Vec3& localMetres = Vec3{0}) {
        const Json turn = node.value("rotation", Json{0, 0, 0, 1});
        const Quat rotation(turn[3].get<double>(), vectorOf(turn));
        return (vectorOf(node.value("translation", Json{0, 0, 0})) + rotation * localMetres) * 3.0;
    }

    std::vector<Vec3> verticesOf(const Json& node) const {
        const int index = json["meshes"][node["mesh"].get<int>()]["primitives"][0]["attributes"]["POSITION"];
        const Json& accessor = json["accessors"][index];
        const int offset = json["bufferViews"][accessor["bufferView"].get<int>()]["byteOffset"];
        std::vector<Vec3> vertices;
        for (const glm::vec3& stored : std::span(reinterpret_cast<const glm::vec3*>(m_buffer.constData() + offset),
                                                 accessor["count"].get<int>())) {
            vertices.push_back(placeOf(node, stored));
        }
        return vertices;
    }

private:
    QByteArray m_buffer;
};

} // namespace

class TrackModelTest : public QObject {
    Q_OBJECT

    static void addSamples() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"riverside", "two-ways", "slingshot", "highline", "orbit", "paper-chase"}) {
            QTest::newRow(name) << name;
        }
    }

private Q_SLOTS:
    void everySolidAndTheGrassAreInPlace_data() { addSamples(); }

    void everySolidAndTheGrassAreInPlace() {
        QFETCH(QString, name);
        const Baked track = sample(name);
        const GltfScene model(must(trackModel(track)));
        const std::vector<Solid> solids = track.level.all(&Contents::solids);
        const std::vector<Json> nodes = model.nodesIn("Collision");
        QCOMPARE(nodes.size(), solids.size() + 1);
        for (std::size_t index = 0; index < solids.size(); ++index) {
            const std::vector<Vec3> vertices = model.verticesOf(nodes[index]);
            const std::vector<Triangle>& triangles = solids[index].shape->triangles();
            QVERIFY(nodes[index]["name"].get<std::string>().ends_with("-colonly"));
            QVERIFY(nodes[index]["extras"]["surface"] == nameOf(solids[index].surface));
            QCOMPARE(vertices.size(), 3 * triangles.size());
            for (std::size_t corner = 0; corner < vertices.size(); corner += 7) {
                COMPARE_NEAR(vertices[corner],
                             solids[index].placement.toWorld(triangles[corner / 3].corners[corner % 3]), 1e-3);
            }
        }

        double grassCells = 0;
        track.level.size.forEachCellUnder(track.level.size.bounds(), [&](const Cell& cell) {
            grassCells += isBareGround(track.level, cell) ? 1 : 0;
        });
        const std::vector<Vec3> grass = model.verticesOf(nodes.back());
        for (std::size_t first = 0; first < grass.size(); first += 3) {
            const Vec3 doubleArea = glm::cross(grass[first + 1] - grass[first], grass[first + 2] - grass[first]);
            grassCells -= doubleArea.y / 2 / squared(cellSize);
            QVERIFY(isBareGround(track.level, Cell::under((grass[first] + grass[first + 1] + grass[first + 2]) / 3.0)));
        }
        COMPARE_NEAR(grassCells, 0, 0.01);
    }

    void everyRecordIsInPlaceInBothFiles_data() { addSamples(); }

    void everyRecordIsInPlaceInBothFiles() {
        QFETCH(QString, name);
        const Baked track = sample(name);
        const Level& level = track.level;
        const GltfScene model(must(trackModel(track)));
        const Json data = Json::parse(trackJson(level).toStdString());
        const auto findAll = [&](const std::string& group, const char* key, const auto& things, const auto& placeOf) {
            const std::vector<Json> nodes = model.nodesIn(group);
            QVERIFY(nodes.size() == things.size() && data[key].size() == things.size());
            for (std::size_t index = 0; index < things.size(); ++index) {
                QVERIFY(nodes[index]["extras"] == data[key][index]);
                const Placement place = placeOf(things[index], data[key][index]);
                COMPARE_NEAR(GltfScene::placeOf(nodes[index]), place.position, 1e-6);
                COMPARE_NEAR(GltfScene::placeOf(nodes[index], {0, 0, 1}), place.toWorld({0, 0, 3}), 1e-6);
            }
        };
        // Each gives the level's own place for the thing, or nowhere if the JSON has another.
        const auto ifListedAt = [](const Placement& place, const Json& position) {
            return glm::distance(vectorOf(position), place.position) < 1e-9 ? place : Placement{Vec3{1e9}};
        };
        const auto placed = [&](const auto& thing, const Json& own) {
            return ifListedAt(thing.placement, own["position"]);
        };
        findAll("Volumes", "volumes", level.all(&Contents::volumes), placed);
        findAll("Markers", "markers", level.all(&Contents::markers), placed);
        findAll("Ramps", "ramps", level.all(&Contents::ramps), placed);
        findAll("Lights", "lights", level.all(&Contents::lights), placed);
        findAll("Loose", "loose", level.loose, placed);
        findAll("Waypoints", "waypoints", level.route->waypoints, [&](const RouteWaypoint& gate, const Json& own) {
            return ifListedAt({gate.position, gate.gateNormal}, own["position"]);
        });
        findAll("Beams", "beams", level.beams, [&](const auto& beam, const Json& own) {
            const CurveFrame start = beam->frameAt(0);
            return ifListedAt({start.position, glm::normalize(flat(start.tangent))}, own["samples"][0]["position"]);
        });
        findAll("Spawns", "spawns", startRace(level, {}).slots, [](const Racer& racer, const Json&) {
            return Placement{racer.car.body.position - up * rideHeight, racer.car.body.forward()};
        });
    }

    void collidersAreClearAndLightsShineAndNodesHaveTheirObjectsNames() {
        Track track = sample("orbit").track;
        track.props.put({.id = "s", .model = {"city", "crate"}, .position = {90, 0, 90}, .tags = {"Left-hand crate"}});
        track.props.put({.id = "l", .position = {90, 0, 120}, .body = PropBody::Loose, .tags = {"Cone_noimp 2."}});
        track.tiles.set({1, 3}, track.tiles.tileFor({"city", "straight"}, 0));
        const Baked named = baked(track);
        const GltfScene model(must(trackModel(named)));
        const Json& json = model.json;
        for (const Json& solid : model.nodesIn("Collision")) {
            const Json& material =
                json["materials"][json["meshes"][solid["mesh"].get<int>()]["primitives"][0]["material"].get<int>()];
            QVERIFY(material["alphaMode"] == "MASK" && material["pbrMetallicRoughness"]["baseColorFactor"][3] == 0);
        }
        const std::vector<Light> lights = named.level.all(&Contents::lights);
        QVERIFY(!lights.empty() && json["extensionsUsed"] == Json{"KHR_lights_punctual"});
        for (std::size_t index = 0; index < lights.size(); ++index) {
            const int own = model.nodesIn("Lights").at(index)["extensions"]["KHR_lights_punctual"]["light"];
            const Json& light = json["extensions"]["KHR_lights_punctual"]["lights"][own];
            QVERIFY(light["type"] == "point" && light["range"] == lights[index].range / 3);
        }
        for (const auto& [group, name] : {std::pair("Collision", "Left-hand crate-colonly"),
                                          {"Objects", "Left-hand crate"},
                                          {"Volumes", "Kicker"},
                                          {"Loose", "Cone noimp 2."}}) {
            QVERIFY2(std::ranges::any_of(model.nodesIn(group),
                                         [own = name](const Json& node) { return node["name"] == own; }),
                     name);
        }
        // A named prop is one node, which has its mesh and its properties.
        const auto isCrate = [](const Json& node) {
            return node["name"] == "Left-hand crate" && node.contains("mesh");
        };
        QVERIFY(std::ranges::any_of(model.nodesIn("Objects"), isCrate));
        QVERIFY(std::ranges::none_of(model.nodesIn("Scenery"), isCrate));
    }

    void aKindOfTileIsStoredOnceAndPropertiesAreExtras() {
        Track track = loopTrack();
        track.ramps.put({.id = "r", .position = Cell{7, 2}.centre(), .tags = {"Big \"air\"-col", {{"boost", 2.5}}}});
        const GltfScene model(must(trackModel(baked(track))));
        QCOMPARE(model.nodesIn("Scenery").size(), 22U + 2);
        // Straight, curve, start, ramp and grass, each to look at and to collide with.
        QCOMPARE(model.json["meshes"].size(), 10U);
        const Json ramp = model.nodesIn("Ramps").at(0);
        QVERIFY(ramp["name"] == "Big \"air\" col" && ramp["extras"]["name"] == "Big \"air\"-col");
        QVERIFY(ramp["extras"]["properties"]["boost"] == 2.5);
    }
};

CHICANE_TEST(formats_track_model_test, TrackModelTest, QCoreApplication)
#include "track_model_test.moc"
