#include "core/edits/tiles/generator.h"
#include "core/level/level_file.h"
#include "core/simulation/recording.h"
#include "formats/io/files.h"
#include "tests/support/proving_ground.h"

#include "core/geometry/random.h"
#include "core/simulation/physics/wheel_rays.h"
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

std::string hex(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

    Level m_level;
    Recording m_recording{{.entrants = {{{.isComputer = false}}}}};
    std::vector<RaceState> m_snapshots;

private Q_SLOTS:
    /// A clumsy player among three computer drivers: walls, cars, water, ramps and a beam all play a part.
    void initTestCase() {
        m_level = sample("riverside").level;
        RaceState state = startRace(m_level, m_recording.setup);
        Random random(4);
        Input input;
        while (state.tick < 30 * ticksPerSecond) {
            if (state.tick % 20 == 0) {
                input = {random.chance(0.9) ? 1.0 : -1.0, random.between(-0.7, 0.7), random.chance(0.05),
                         random.chance(0.03)};
            }
            if (state.tick % 333 == 0) {
                m_snapshots.push_back(state);
            }
            m_recording.stepAndRecord(m_level, {input}, state);
        }
        QVERIFY(state.slots[0].respawns > 0);
    }

    void itReplaysAtAnyFrameRate() {
        for (const double framesPerSecond : {7.0, 30.0, 59.94, 144.0, 1000.0}) {
            Random jitter(1);
            RaceClock clock;
            RaceState state = startRace(m_level, m_recording.setup);
            double seconds = 0;
            while (state.tick < m_recording.ticks.size()) {
                const double frame = jitter.between(0.5, 1.5) / framesPerSecond;
                seconds += frame;
                QVERIFY(m_recording.replay(m_level, state, clock.stepsDue(frame)));
            }
            COMPARE_NEAR(seconds, 30, 2 / framesPerSecond);
        }
    }

    void itReplaysFromAnySnapshot() {
        for (RaceState state : m_snapshots) {
            QVERIFY(m_recording.replay(m_level, state, m_recording.ticks.size()));
            QCOMPARE(stateHash(state), m_recording.ticks.back().hash);
        }
    }

    void itReportsTheTickAtWhichItDiverges() {
        Recording changed = m_recording;
        changed.ticks[100].inputs[0].throttle = 0.123;
        RaceState state = startRace(m_level, changed.setup);
        QVERIFY(!changed.replay(m_level, state, changed.ticks.size()));
        QCOMPARE(state.tick, 101U);
    }

    void debugAndReleaseAgreeAtEveryTickAndAllocateNothing() {
        std::string inputs;
        std::string expected;
        for (const Recording::Tick& tick : m_recording.ticks) {
            const Input& input = tick.inputs[0];
            inputs += fmt::format("{} {} {:d} {:d}\n", input.throttle, input.steer, input.handbrake, input.respawn);
            expected += hex(tick.hash) + '\n';
        }
        const QTemporaryDir folder;
        must(writeFile(folder.filePath("level"), bytesOf(writeLevel(m_level))));
        must(writeFile(folder.filePath("inputs"), QByteArray::fromStdString(inputs)));
        for (const char* configuration : {"Debug", "Release"}) {
            const QString program = QCoreApplication::applicationDirPath() + "/print_hashes_" + configuration;
            QVERIFY2(runProgram(program, {"level", "inputs"}, folder.path()).out == expected, configuration);
        }
    }

    void idsDoNotReachTheHash() {
        Track track = sample("riverside").track;
        Beam other = *track.beams.begin();
        for (BeamPoint& point : other.points) {
            point.position.x -= 13 * cellSize;
        }
        const auto hashWithId = [&](const std::string& id) {
            Track both = track;
            other.id = id;
            both.beams.put(other);
            const Level level = baked(both).level;
            RaceState state = startRace(level, {});
            while (!state.slots[0].car.ride.held() && state.tick < 5000) {
                step(level, {}, state);
            }
            return stateHash(state);
        };
        QCOMPARE(hashWithId("0"), hashWithId("zzzzzzz"));
    }

    /// A change to the physics, the drivers, the generator or the city's shapes changes these on purpose. Anything
    /// else that does, such as another compiler or processor, is a fault.
    void hashesArePinned() {
        const Level generated = baked(must(generateTrack(*city(), {.seed = 68}))).level;
        const std::string hashes =
            fmt::format("{} {} {}", hex(m_recording.ticks.back().hash),
                        hex(stateHash(raceOn(sample("slingshot").level))), hex(stateHash(raceOn(generated))));
        QCOMPARE(QString::fromStdString(hashes), "249d48372e3db07a 4e851c2b43af8b3d e6460d8e8859566b");
    }

    void aVicinityFindsWhatAPlainSearchOfTheLevelDoes() {
        constexpr double reach = 4.5;
        for (const QString name : {"highline", "kestrel-park", "fellside", "loop-lagoon"}) {
            const Level level = sample(name).level;
            RaceState state = startRace(level, {.racers = 1});
            Vicinity vicinity;
            Random random(1);
            int hits = 0;
            while (state.tick < 30 * ticksPerSecond) {
                step(level, {}, state);
                // Jolted, so that it also meets the kerbs and the edges of what was kept.
                Body body = state.slots[0].car.body;
                body.position += Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} *
                                 (state.tick % 16 == 0 ? 4.0 : 0.0);
                const MovingBox chassis = MovingBox::of(body, chassisHalfSize, 1);
                WheelRays rays;
                rays.aim(chassis, reach, reach);
                vicinity.probe(level, level.car.filter, chassis, rays);
                rays.cast();
                Four nearest{infinity, infinity, infinity, infinity};
                bool isTouching = false;
                forEachTriangleNear(
                    level, chassis.bounds().grown(reach), level.car.filter, [&](const Triangle& triangle, Surface) {
                        isTouching = isTouching || touches(chassis, triangle);
                        for (std::size_t wheel = 0; wheel < 4 && glm::dot(triangle.normal, chassis.axes[1]) >= 0.5;
                             ++wheel) {
                            const Vec3 mount = body.position + chassis.axes * wheelMounts[wheel];
                            nearest[wheel] =
                                std::min(nearest[wheel], triangle.rayDistance(mount, -chassis.axes[1], reach));
                        }
                    });
                QVERIFY2(rays.distances == nearest, qPrintable(QString("%1 at %2").arg(name).arg(state.tick)));
                QVERIFY2(!isTouching || rays.mayTouch(chassis),
                         qPrintable(QString("%1 at %2").arg(name).arg(state.tick)));
                hits += rays.found(0) ? 1 : 0;
            }
            QVERIFY(hits > 15 * ticksPerSecond);
        }
    }

    void aRaceGoesTheSameWayWhateverItsCarsHaveKeptOfTheLevel() {
        for (const QString name : {"orbit", "highline", "high-pass", "loop-lagoon"}) {
            const Level level = sample(name).level;
            RaceState keeping = startRace(level, {});
            RaceState forgetting = keeping;
            for (int tick = 0; tick < 30 * ticksPerSecond; ++tick) {
                step(level, {}, keeping);
                forgetting.vicinities[tick % maxRacers] = {};
                step(level, {}, forgetting);
            }
            QCOMPARE(stateHash(forgetting), stateHash(keeping));
        }
    }
};

CHICANE_TEST(core_replay_test, ReplayTest, QCoreApplication)
#include "replay_test.moc"
