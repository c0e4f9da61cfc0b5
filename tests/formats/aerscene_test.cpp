#include "core/edits/route/paving.h"
#include "core/edits/tiles/generator.h"
#include "core/level/level_queries.h"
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
                        "Slingshot: only in the binary level, not the Switch scene: beams, 1 in all");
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
        const std::string mesh = objects[0]["modelRenderer"]["meshName"];
        const std::string stem = "data/models/" + mesh + mesh.substr(mesh.rfind('/'));
        const Box seen = boundsOfObj(withSidecar(stem + ".obj"));
        COMPARE_NEAR(seen.max, track.level.size.bounds().max + up * track.level.builtBounds().max.y, 0.01);
        for (const QByteArray& line : file(stem + ".mtl").split('\n')) {
            QVERIFY(!line.startsWith("map_Kd ") ||
                    !QImage::fromData(withSidecar("data/models/" + mesh + "/" + line.mid(7).toStdString())).isNull());
        }
        QVERIFY(uuids.size() > 10 && objects[1]["layer"] == "Ground" && objects[2]["layer"] == "Wall");
        const std::string ground = objects[1]["meshCollider"]["meshColliderName"];
        const Box solid = boundsOfObj(withSidecar("data/models/" + ground + "/" + ground + ".obj"));
        COMPARE_NEAR(flat(solid.max) * 100.0, track.level.size.bounds().max, 0.01);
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
        for (const auto& [track, roadCount] : {std::pair(paved(fork), 3U), {paved(sprint), 1U}}) {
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
