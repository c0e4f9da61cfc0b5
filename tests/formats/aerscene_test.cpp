#include "core/baking/ground_contents.h"
#include "core/edits/route/paving.h"
#include "core/edits/tiles/generator.h"
#include "core/level/level_queries.h"
#include "core/simulation/respawn.h"
#include "formats/aerscene/aerscene.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/switch/romfs.h"
#include "tests/support/fixtures.h"
#include "tests/support/proving_ground.h"

#include <QImage>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

using namespace chicane;
using namespace chicane::test;
using Json = nlohmann::json;

namespace {

QString realScene() {
    return dataPath("aerracers/LevelDesign05-05WP.aerscene");
}

QByteArray sceneOf(const Track& track) {
    return must(writeAerscene(baked(track).level, "own")).scene;
}

std::vector<Json> waypointsOf(const QByteArray& scene) {
    std::vector<Json> waypoints;
    const Json document = Json::parse(scene.toStdString(), nullptr, true, true);
    for (const Json& object : document["objects"]) {
        if (object.contains("waypoint") && object["waypoint"]["exist"]) {
            waypoints.push_back(object["waypoint"]);
        }
    }
    return waypoints;
}

Vec3 positionOf(const Json& owner) {
    const Json& position = owner["position"];
    return {-position["x"].get<double>(), position["y"], position["z"]};
}

Track paved(const Track& track) {
    Random random(1);
    return must(layRoadAlongRoute(baked(track), random));
}

Track routeThrough(const std::map<std::string, std::pair<Cell, std::vector<std::string>>>& gates) {
    Track track;
    for (const auto& [id, gate] : gates) {
        track.waypoints.put({id, gate.first.centre(), 70, gate.second});
    }
    track.race.start = "a";
    return track;
}

/// Round its vertices. It throws at a corner that lacks one of its three indices.
Box boundsOfObj(const QByteArray& obj) {
    const QRegularExpression wholeFace(R"(^f( \d+/\d+/\d+){3}$)");
    Box bounds;
    for (const QByteArray& line : obj.split('\n')) {
        if (line.startsWith("v ")) {
            const QByteArrayList parts = line.split(' ');
            bounds.include(Vec3{parts.at(1).toDouble(), parts.at(2).toDouble(), parts.at(3).toDouble()});
        } else if (line.startsWith('f') && !wholeFace.match(line).hasMatch()) {
            throw std::runtime_error(line.toStdString());
        }
    }
    return bounds;
}

} // namespace

class AersceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theRealTrackIsImportedPavedAndRaced() {
        SKIP_WITHOUT_DATA();
        const ImportedTrack imported = must(loadAerscene(realScene()));
        QCOMPARE(imported.track.waypoints.size(), 30U);
        QCOMPARE(fmt::format("{}", fmt::join(imported.leftOut, "; ")),
                 "the objects that are not waypoints, 514 in all");
        for (const Track& track : {imported.track, paved(imported.track)}) {
            const Level level = baked(track).level;
            QCOMPARE(allRules(track), "");
            COMPARE_NEAR(level.route->length, 37'608.83, 0.01);
            const RaceState state = raceOn(level, {.laps = 1});
            QVERIFY(state.racerCount == 4 && state.finished());
            QCOMPARE(totalRespawns(state), 0);
        }
        const Level level = baked(paved(imported.track)).level;
        for (const LinePoint& point : level.route->line) {
            QCOMPARE(castRay(level, point.position + up * 5.0, -up, 10).surface, Surface::Road);
        }
    }

    void theRealTrackKeepsItsWaypointsWhenExportedAgain() {
        SKIP_WITHOUT_DATA();
        const std::vector<Json> before = waypointsOf(must(readFile(realScene())));
        const std::vector<Json> after = waypointsOf(sceneOf(must(loadAerscene(realScene())).track));
        QCOMPARE(after.size(), before.size());
        for (std::size_t index = 0; index < before.size(); ++index) {
            const Json old = before[index].flatten();
            const Json fresh = after[index].flatten();
            QCOMPARE(fresh.size(), old.size());
            for (const auto& [key, value] : old.items()) {
                QCOMPARE(fresh.at(key).type(), value.type());
                QVERIFY2(value.is_number_float() ? std::abs(fresh[key].get<double>() - value.get<double>()) < 1e-3
                                                 : fresh[key] == value,
                         key.c_str());
            }
        }
    }

    void forksAndOpenEndsSurviveTheRoundTrip() {
        for (const char* name : {"two-ways", "slingshot"}) {
            const Baked original = sample(name);
            const ImportedTrack back = must(readAerscene(textOf(sceneOf(original.track))));
            const Route route = *baked(back.track).level.route;
            const Vec3 offset{std::get<double>(back.track.properties.at(sceneOffsetX)), 0,
                              std::get<double>(back.track.properties.at(sceneOffsetZ))};
            QCOMPARE(back.leftOut.size(), 1U);
            QVERIFY(back.track.race.mode == original.track.race.mode &&
                    route.forkCount() == original.level.route->forkCount());
            QCOMPARE(route.waypoints.size(), original.level.route->waypoints.size());
            for (std::size_t index = 0; index < route.waypoints.size(); ++index) {
                COMPARE_NEAR(route.waypoints[index].position - offset, original.level.route->waypoints[index].position,
                             1e-3);
            }
        }
    }

    void wrongLengthsAreReportedAndBadLinksRefused() {
        const QByteArray scene = sceneOf(routeThrough({{"a", {{2, 2}, {"b"}}}, {"b", {{12, 2}, {}}}}));
        QVERIFY(scene.contains(R"("position": {"x": -170.0, "y": 170.0})") && scene.contains(R"("lengthNext": 680.0)"));
        const auto changed = [&](const char* from, const char* to) {
            return readAerscene(textOf(QByteArray(scene).replace(from, to)));
        };
        VERIFY_CONTAINS(must(changed("680.0", "946.3")).leftOut.at(0), "from waypoint 0 to 1, 946.3: it is really 680");
        VERIFY_CONTAINS(must(changed(R"({"x": -1.0, "y": 0.0})", R"({"x": 1.0, "y": 0.0})")).leftOut.at(0),
                        "stored vector");
        VERIFY_CONTAINS(errorOf(changed(R"("nextWaypoint": 1)", R"("nextWaypoint": 2)")),
                        "nextWaypoint: there is no waypoint 2");
        VERIFY_CONTAINS(errorOf(changed("-850.0", "-85000.0")), "a map is at most 1024");
        VERIFY_CONTAINS(errorOf(changed(R"("isActive": true)", R"("isActive": false)")), "two active waypoints");
    }

    void aLongRouteIsThinnedAndReported() {
        const Baked track = baked(must(generateTrack(*city(), {1, RaceMode::Circuit, 330})));
        QVERIFY(track.level.route->waypoints.size() > 300);
        const Route thinned = *baked(must(readAerscene(textOf(sceneOf(track.track)))).track).level.route;
        QVERIFY(thinned.waypoints.size() == 256 && thinned.closed);
        COMPARE_NEAR(thinned.length / track.level.route->length, 1, 0.01);
        VERIFY_CONTAINS(leftOutOfAerscene(track.level).at(0), "since a scene holds 256");
    }

    void theSwitchPackHasEachFileThatTheEngineAsksFor() {
        const QTemporaryDir folder;
        const Baked track = sample("slingshot");
        const ExportOutcome outcome = must(exportPack({"Cup", {track}}, targetsNamed("switch"), folder.path()));
        VERIFY_CONTAINS(outcome.notes.at(0),
                        "Slingshot: only in the binary level, not the Switch scene: the effect of beams, 1 in all");
        const QByteArray image = must(readFile(outcome.written.at(0)));
        const auto file = [&](const std::string& path) {
            return must(extractFromRomfs(image, QString::fromStdString(path)));
        };
        const Json entry = Json::parse(file("manifest.json").toStdString())["tracks"][0];
        QCOMPARE(QImage::fromData(file(entry["thumbnail"]), "JPEG").size(), QSize(256, 256));

        std::set<std::string> uuids;
        const auto withSidecar = [&](const std::string& path) {
            const std::string uuid = Json::parse(file(path + ".meta").toStdString())["uuid"];
            return uuid.size() == 36 && uuids.insert(uuid).second ? file(path) : QByteArray{};
        };
        const Json objects = Json::parse(file(entry["scene"]).toStdString())["objects"];
        std::map<std::string, std::vector<Vec3>> copies;
        std::vector<Json> colliders;
        for (const Json& object : objects) {
            if (object.contains("modelRenderer")) {
                copies[object["modelRenderer"]["meshName"]].push_back(positionOf(object["transform"]));
            } else if (object.contains("meshCollider")) {
                colliders.push_back(object);
            }
        }
        Box seen;
        qsizetype triangles = 0;
        for (const auto& [mesh, places] : copies) {
            const std::string stem = "data/models/" + mesh + mesh.substr(mesh.rfind('/'));
            const QByteArray obj = withSidecar(stem + ".obj");
            // The engine merges the bounds of several groups wrongly, and uploads rows as whole words.
            QCOMPARE(obj.count("\no "), 1);
            QVERIFY(file(stem + ".mtl").contains(".png") &&
                    QImage::fromData(withSidecar(stem + ".png")).hasAlphaChannel());
            const Box own = boundsOfObj(obj);
            for (const Vec3& place : places) {
                seen.include(Box{own.min + place, own.max + place});
                triangles += obj.count("\nf ");
            }
        }
        COMPARE_NEAR(seen.max, track.level.size.bounds().max + up * track.level.builtBounds().max.y, 0.01);
        for (const Contents& contents : {Contents{track.level.all(&Contents::meshes)}, groundContentsOf(track.level)}) {
            contents.forEachMeshAtRest(
                [&](const MeshInstance& instance) { triangles -= std::ssize(instance.mesh->indices) / 3; });
        }
        QCOMPARE(triangles, 0);

        // The engine reads freed memory if it has two to make.
        QVERIFY(colliders.size() == 1 && colliders[0]["layer"] == "Ground");
        const std::string ground = colliders[0]["meshCollider"]["meshColliderName"];
        const Box solid = boundsOfObj(withSidecar("data/models/" + ground + "/" + ground + ".obj"));
        COMPARE_NEAR(flat(solid.max) * 100.0, track.level.size.bounds().max, 0.01);
    }

    /// By the rule of the engine's tracker, as the docs give it.
    void aSprintCountsNeitherOnTheGridNorPastTheFinish() {
        const Baked track = sample("slingshot");
        const std::vector<Json> waypoints = waypointsOf(sceneOf(track.track));
        int index = 0;
        int count = 0;
        const auto stayAt = [&](const Vec3& place) {
            const auto along = [&](const Json& own) {
                const Json& way = own["normalizedNextVector"];
                return (-place.x - own["position"]["x"].get<double>()) * way["x"].get<double>() +
                       (place.z - own["position"]["y"].get<double>()) * way["y"].get<double>();
            };
            for (int frame = 0; frame < 3; ++frame) {
                const Json& own = waypoints.at(index);
                const Json& previous = waypoints.at(own["previousWaypoint"]);
                const int way = along(own) > own["lengthNext"]
                                    ? 1
                                    : (along(own) < 0 && along(previous) < previous["lengthNext"] ? -1 : 0);
                index = way == 0 ? index : own[way > 0 ? "nextWaypoint" : "previousWaypoint"].get<int>();
                count += way;
            }
        };
        stayAt(track.level.grid->toWorld({0, 0, -20}));
        QCOMPARE(count, 0);
        const Route& route = *track.level.route;
        for (const RouteEdge& edge : route.edges) {
            stayAt(route.waypoints[edge.to].position + edge.direction * 5.0);
        }
        stayAt(route.waypoints[route.finish].position + route.edges.back().direction * 50.0);
        QCOMPARE(count, route.finish);
    }

    void theGridWidthsBeamsAndLightsAreInTheScene() {
        Track track = sample("riverside").track;
        track.race.lighting = Lighting::Dusk;
        const Level level = baked(track).level;
        std::map<std::string, std::vector<Json>> named;
        const Json scene = Json::parse(sceneOf(track).toStdString());
        for (const Json& object : scene["objects"]) {
            named[object["name"]].push_back(object);
        }
        QCOMPARE(named["Spawn"].size(), 4U);
        const Json& turn = named["Spawn"][2]["transform"]["rotation"];
        const Vec3 forward = Quat(turn["w"].get<double>(), turn["x"], turn["y"], turn["z"]) * Vec3{0, 0, 1};
        COMPARE_NEAR(positionOf(named["Spawn"][2]["transform"]), gridSlot(level, 2, 4).position, 1e-3);
        COMPARE_NEAR(forward * Vec3(-1, 1, 1), level.grid->forward, 1e-6);
        COMPARE_NEAR(positionOf(named["Beam"].at(0)["chicane"]["samples"].back()),
                     level.beams[0]->spec().points.back().position, 1e-3);
        QCOMPARE(named["Light"].size(), level.all(&Contents::lights).size());
        QCOMPARE(
            std::ranges::count_if(
                named["Light"], [](const Json& own) { return own["light"]["exist"] && own["light"]["intensity"] > 0; }),
            15);
        QCOMPARE(must(readAerscene(textOf(sceneOf(track)))).track.waypoints.begin()->width,
                 level.route->waypoints[0].width);
        VERIFY_CONTAINS(errorOf(readAerscene(textOf(sceneOf(track).replace(R"("width": 4)", R"("width": -4)")))),
                        "width");
    }

    void roadIsLaidAlongForksAndSprintsOnce() {
        const Track fork = routeThrough({{"a", {{10, 5}, {"b"}}},
                                         {"b", {{20, 5}, {"c", "d"}}},
                                         {"c", {{30, 5}, {"e"}}},
                                         {"d", {{22, 14}, {"f"}}},
                                         {"e", {{32, 20}, {"f"}}},
                                         {"f", {{18, 22}, {"g"}}},
                                         {"g", {{4, 20}, {"h"}}},
                                         {"h", {{4, 5}, {"a"}}}});
        Track sprint = routeThrough({{"a", {{3, 3}, {"b"}}}, {"b", {{66, 8}, {"c"}}}, {"c", {{60, 30}, {}}}});
        sprint.race.mode = RaceMode::Sprint;
        for (const auto& [track, roadCount] : {std::pair(paved(fork), 2U), {paved(sprint), 1U}}) {
            QCOMPARE(track.arcRoads.size(), roadCount);
            QCOMPARE(errorRules(track), "");
            cleanRaceHash(baked(track).level);
            Random random(1);
            VERIFY_CONTAINS(errorOf(layRoadAlongRoute(baked(track), random)), "No part of the route lacks a road");
        }
    }
};

CHICANE_TEST(formats_aerscene_test, AersceneTest, QCoreApplication)
#include "aerscene_test.moc"
