#include "core/simulation/race.h"
#include "core/simulation/respawn.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/virtualboy/vuengine/vuengine_sources.h"
#include "tests/support/fixtures.h"
#include "tests/support/rom_race.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <sstream>

using namespace chicane;
using namespace chicane::test;

namespace {

struct Record {
    int segment = 0;
    Vec3 first{0};
    Vec3 second{0};
};

struct Dump {
    std::string text;
    std::map<std::string, std::vector<Record>> records;
};

/// Exports the track, compiles the sources with a program that walks them, and runs it.
Dump compileAndWalk(const Baked& track, const QByteArray& race = {}) {
    const QTemporaryDir folder;
    must(writeFile(folder.filePath("race.txt"), race));
    const QString stubs = CHICANE_SOURCE_DIR "/tests/formats/vuengine";
    QStringList arguments{"-std=gnu99", "-trigraphs", "-Wall", "-Wextra", "-Werror",
                          "-I" + stubs, "-Ivuengine", "-o",    "dump",    stubs + "/dump_pack.c"};
    const ExportOutcome outcome = must(exportPack({"*/ \"pack\"", {track}}, targetsNamed("virtualboy"), folder.path()));
    if (!outcome.refusals.empty()) {
        throw std::runtime_error(describe(outcome.refusals.front().problem));
    }
    arguments += outcome.written.filter(QRegularExpression("\\.c$"));
    arguments += "-lm";
    const Run compiled = runProgram(CHICANE_C_COMPILER, arguments, folder.path());
    if (compiled.exitCode != 0) {
        throw std::runtime_error(compiled.err);
    }
    Dump dump{runProgram(folder.filePath("dump"), {}, folder.path()).out};
    std::istringstream lines(dump.text);
    for (std::string line, kind; std::getline(lines, line);) {
        Record record;
        auto& [segment, first, second] = record;
        if (std::istringstream(line) >> kind >> segment >> first.x >> first.y >> first.z >> second.x >> second.y >>
            second.z) {
            dump.records[kind].push_back(record);
        }
    }
    return dump;
}

double distanceToLines(const std::vector<Record>& lines, const Vec3& point) {
    double least = infinity;
    for (const Record& line : lines) {
        least = std::min(least, glm::distance(nearestOnSegment(line.first, line.second, point), point));
    }
    return least;
}

} // namespace

class VuengineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSourcesCompileAndDecodeToTheTrack_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"riverside", "two-ways", "slingshot", "highline", "orbit"}) {
            QTest::newRow(name) << name;
        }
    }

    void theSourcesCompileAndDecodeToTheTrack() {
        QFETCH(QString, name);
        const Baked track = sample(name);
        const Route& route = *track.level.route;
        auto records = compileAndWalk(track).records;

        QCOMPARE(records["point"].size(), route.waypoints.size());
        for (const RouteEdge& edge : route.edges) {
            const Record& from = records["point"][edge.from];
            const RouteWaypoint& waypoint = route.waypoints[edge.from];
            COMPARE_NEAR(from.first, waypoint.position, 1);
            QCOMPARE(from.second, Vec3(waypoint.edgesOut.size(), route.edges[waypoint.edgesOut[0]].to, 0));
            // No way goes back a segment, except over the line.
            QVERIFY(edge.to == 0 || records["point"][edge.to].segment >= from.segment);

            const Vec3 middle = waypoint.position + edge.direction * (edge.length / 2);
            const Vec3 normal = route.upAt(edge.from) + route.upAt(edge.to);
            Vec3 across = rightOf(edge.direction) * ((waypoint.width + route.waypoints[edge.to].width) / 4);
            across.y = -glm::dot(normal, across) / normal.y;
            for (const double side : {-1.0, 1.0}) {
                const Vec3 point = middle + across * side;
                const bool isOnOtherArm =
                    route.distanceToEdge(route.nearestEdge(point), point) < waypoint.width / 2 - 3;
                QVERIFY(isOnOtherArm || distanceToLines(records["edge"], point) < 6);
            }
        }
        for (const Record& point : records["beam"]) {
            const BeamPath& beam = *track.level.beams.at(point.segment);
            const double place = beam.refinePlace(beam.roughPlace(point.first), point.first);
            COMPARE_NEAR(point.first, beam.frameAt(place).position, 1);
            COMPARE_NEAR(point.second, Vec3(beam.speedAt(place), beam.spec().radius, 0), 1);
        }
        QCOMPARE(records["beam"].empty(), track.level.beams.empty());
        std::size_t rampCount = 0;
        for (const RampOutline& ramp : track.level.all(&Contents::ramps)) {
            const Record& record = records["ramp"].at(rampCount++);
            COMPARE_NEAR(record.first, ramp.placement.position, 1);
            COMPARE_NEAR(record.second, Vec3(ramp.width, ramp.height, ramp.length), 1);
            COMPARE_NEAR(headingVector(180 - record.segment * 360.0 / 512), ramp.placement.forward, 0.01);
            QVERIFY(distanceToLines(records["device"], ramp.corners()[2]) <= 1);
        }
        for (const Teleporter& teleporter : track.track.teleporters) {
            QVERIFY(distanceToLines(records["device"], teleporter.gates[1].position + up * teleporter.height) <= 1);
        }
        // The walls are the drawn edges themselves, and none is long enough to reach from behind the camera into view.
        QVERIFY(records["wall"].size() > 40 && records["wall"].size() >= records["edge"].size());
        for (const Record& edge : records["edge"]) {
            QVERIFY(glm::distance(edge.first, edge.second) < 37);
            QVERIFY(std::ranges::any_of(records["wall"], [&](const Record& wall) {
                return wall.first == edge.first && wall.second == edge.second;
            }));
        }
    }

    void theTrackerAgreesWithTheSimulation_data() { theSourcesCompileAndDecodeToTheTrack_data(); }

    /// One racer of four is recorded at 24 frames a second, and is respawned now and then.
    void theTrackerAgreesWithTheSimulation() {
        constexpr int ticksPerFrame = 5;
        QFETCH(QString, name);
        const Baked track = sample(name);
        RaceState state = startRace(track.level, {.seed = 1});
        const Racer& racer = state.slots[2];
        QByteArray race;
        std::vector<RouteCursor> cursors;
        while (!racer.finished) {
            for (int tick = 0; tick < ticksPerFrame; ++tick) {
                step(track.level, {}, state);
            }
            if (cursors.size() % 400 == 399) {
                respawn(track.level, 2, state);
            }
            const glm::ivec3 place = glm::round(racer.car.body.position);
            const bool isOnGround = racer.car.grounded() && !racer.car.ride.held();
            race += fmt::format("{} {} {} {:d}\n", place.x, place.y, place.z, isOnGround).c_str();
            cursors.push_back(racer.progress.current());
            QVERIFY(cursors.size() < 10'000);
        }

        const std::vector<Record> tracked = compileAndWalk(track, race).records["tracked"];
        int same = 0;
        for (std::size_t frame = 1; frame + 1 < cursors.size(); ++frame) {
            const auto agrees = [&](const RouteCursor& cursor) {
                return tracked.at(frame).first == Vec3(cursor.lap, cursor.edge, 0);
            };
            // Whole pixels can put a gate a frame or so early or late.
            const std::span nearby = std::span(cursors).subspan(frame - std::min<std::size_t>(frame, 3));
            QVERIFY2(std::ranges::any_of(nearby.first(std::min<std::size_t>(nearby.size(), 5)), agrees),
                     fmt::format("frame {}", frame).c_str());
            same += agrees(cursors[frame]) ? 1 : 0;
        }
        QVERIFY(racer.respawns > 0 && same > 0.95 * static_cast<double>(cursors.size()));
    }

    void eachActorFileHoldsWhatItsSpecDoes() {
        const Baked track = sample("slingshot");
        const QTemporaryDir folder;
        const QStringList paths = must(exportPack({"Cup", {track, track}}, targetsNamed("virtualboy"), folder.path()))
                                      .written.filter(".actor");
        auto records = compileAndWalk(track).records;
        std::set<QString> ids;
        double length = 0;

        for (const QString& path : paths) {
            const QJsonDocument actor = QJsonDocument::fromJson(must(readFile(path)));
            QVERIFY(actor["_id"].toString().size() == 16 && ids.insert(actor["_id"].toString()).second);

            for (const QJsonValue mesh : actor["components"]["wireframes"].toArray()) {
                for (const QJsonValue line : mesh["segments"].toArray()) {
                    const auto span = [&](const char* axis) {
                        return line["toVertex"][axis].toDouble() - line["fromVertex"][axis].toDouble();
                    };
                    length += glm::length(Vec3{span("x"), span("y"), span("z")});
                }
            }
        }
        for (const char* kind : {"edge", "device"}) {
            for (const Record& line : records[kind]) {
                length -= 2 * glm::distance(line.first, line.second);
            }
        }

        COMPARE_NEAR(length, 0, 1e-6);
    }

    /// Each of these was found by running a pack in the engine.
    void theStageAndTheViewAvoidWhatTheEngineGetsWrong() {
        const Baked track = sample("paper-chase");
        auto records = compileAndWalk(track).records;
        const Record& stage = records["stage"].at(0);
        // With no actors of its own, a stage that streams any reads through null. So does one with no list of sounds.
        QVERIFY(stage.segment == 0 && stage.first.z == 1);
        // A near plane of 0 is a far-off eye, and a frustum that begins behind it draws crosses.
        QVERIFY(stage.first.x >= 1 && stage.first.y == 1);
        // The first picture has road before the grid and after it, and the engine may not take that away.
        QVERIFY(records["spawn"].size() >= 2 && records["shown"].size() == records["spawn"].size());
        QVERIFY(
            std::ranges::all_of(records["spawn"], [](const Record& spawn) { return spawn.first == Vec3{1, 1, 0}; }));
        COMPARE_NEAR(headingVector(180 - records["camera"].at(0).segment * 360.0 / 512), track.level.grid->forward,
                     0.01);
    }

    void namesStayText() {
        Track track = loopTrack();
        track.name = "\"); */ \\ ?\?/ %s é1\n#error";
        VERIFY_CONTAINS(compileAndWalk(baked(track)).text, "name " + track.name + "\n");
        // The engine's own preprocessor would rewrite each of these.
        QCOMPARE(vb::cString("a new Hope (x); delete Base_y{"),
                 R"("a\040new\040Hope\040\050x\051\073\040delete\040Base\137y\173")");
    }

    void namesAndPropertiesReachTheGame() {
        Track track = loopTrack();
        const Properties properties{
            {"boost", -2.75}, {"huge", 1e300}, {"say \"", "*/ ?\?/"}, {"secret", true}, {"tiny", 1e-300}};
        track.ramps.put(
            {.id = "r", .position = Cell{7, 2}.centre(), .headingDegrees = 90, .tags = {"Big \"air\"", properties}});
        track.properties = properties;
        VERIFY_CONTAINS(compileAndWalk(baked(track)).text,
                        "object ramp Big \"air\"\nproperty boost=,-3,-2.75\nproperty huge=,2147483647,3.4e+38\n"
                        "property say \"=*/ ?\?/,0,0\nproperty secret=,1,1\nproperty tiny=,0,0\n");
    }

    void aTrackLargerThanAStageIsRebasedAsTheRacerGoes() {
        const Baked large = baked(leapTrack(260));
        QByteArray race;
        RaceState state = startRace(large.level, {.racers = 1});
        while (!state.finished() && state.tick < 20'000) {
            step(large.level, {}, state);
            const glm::ivec3 place = glm::round(state.slots[0].car.body.position);
            race += state.tick % 5 == 0 || state.finished()
                        ? fmt::format("{} {} {} 1\n", place.x, place.y, place.z).c_str()
                        : "";
        }
        race += fmt::format("{:.0f} 3 170 1\n", state.slots[0].car.body.position.x + 5).c_str();
        auto records = compileAndWalk(large, race).records;
        QCOMPARE(records["tracked"].back().first.x, 1);
        QCOMPARE(records["stage"].at(0).second.x, 8191);
        std::set<int> shown;
        for (const Record& segment : records["shown"]) {
            shown.insert(segment.segment);
            // The camera is 68 behind the racer and 21 above it, and eases after it.
            COMPARE_NEAR(segment.first - segment.second, Vec3(68, 21, 0), 16);
        }
        QCOMPARE(std::ssize(shown), records["tracked"].back().segment + 1);
        QVERIFY(std::ranges::all_of(records["camera"], [](const Record& camera) {
            return camera.first.x > 384 && camera.first.x < 8191 - 384;
        }));
    }
};

CHICANE_TEST(formats_vuengine_test, VuengineTest, QCoreApplication)
#include "vuengine_test.moc"
