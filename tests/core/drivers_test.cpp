#include "core/level/level_queries.h"
#include "core/simulation/driver.h"
#include "tests/bench/bench.h"
#include "tests/support/proving_ground.h"

#include <set>

using namespace chicane;
using namespace chicane::test;

namespace {

RaceSetup allOf(Skill skill, int racers = maxRacers) {
    RaceSetup setup{.racers = racers};
    setup.entrants.fill({.skill = skill});
    return setup;
}

double meanSpeed(const Level& level, const RaceState& state) {
    double sum = 0;
    for (const Racer& racer : state.racers()) {
        sum += level.route->length * state.laps * ticksPerSecond / racer.lapStartTick(state.laps);
    }
    return sum / state.racerCount;
}

} // namespace

class DriversTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Every fifth of the tracks that `scripts/bench drivers` races.
    void theyFinishGeneratedTracksCleanlyAndFast() {
        int races = 0;
        int clean = 0;
        int timedRaces = 0;
        double speedSum = 0;
        for (int index = 0; index < 200; index += 5, ++races) {
            const Level level = baked(must(generateTrack(*city(), bench::surveyTrack(index)))).level;
            const RaceState state = raceOn(level);
            QVERIFY2(state.finished(), std::to_string(index).c_str());
            clean += totalRespawns(state) == 0 ? 1 : 0;
            if (!level.playsFetch()) {
                speedSum += meanSpeed(level, state);
                ++timedRaces;
            }
        }
        QVERIFY(clean >= 0.95 * races);
        QVERIFY(speedSum / timedRaces >= 45);
    }

    void theyFinishAwkwardRoadsAndTheSamples() {
        const Corners loop{{2, 2}, {12, 2}, {12, 8}, {2, 8}, {2, 2}};
        const std::map<std::string, Track> tracks{
            {"hairpins", roadTrack({{{2, 2},
                                     {9, 2},
                                     {9, 3},
                                     {7, 3},
                                     {7, 4},
                                     {8, 4},
                                     {8, 5},
                                     {7, 5},
                                     {7, 6},
                                     {8, 6},
                                     {8, 7},
                                     {2, 7},
                                     {2, 2}}})},
            {"figure of eight", roadTrack({{{2, 5}, {10, 5}, {10, 2}, {7, 2}, {7, 8}, {2, 8}, {2, 5}}})},
            {"fork", roadTrack({loop, {{12, 4}, {10, 4}, {10, 8}}})},
            {"riverside", sample("riverside").track},
            {"two ways", sample("two-ways").track},
            {"slingshot", sample("slingshot").track},
        };
        for (const auto& [name, track] : tracks) {
            for (const Skill skill : {Skill::Novice, Skill::Club, Skill::Ace}) {
                const RaceState state = raceOn(baked(track).level, allOf(skill));
                QVERIFY2(state.finished() && totalRespawns(state) == 0,
                         fmt::format("{}, skill {}", name, int(skill)).c_str());
            }
        }
    }

    void theyFollowSparseWaypointsOnRoadAndOnGrass() {
        for (Track track : {loopTrack(), Track{}}) {
            const std::array corners{Cell{5, 2}, Cell{9, 2}, Cell{9, 6}, Cell{2, 6}, Cell{2, 2}};
            for (std::size_t index = 0; index < corners.size(); ++index) {
                track.waypoints.put({std::to_string(index),
                                     corners[index].centre(),
                                     roadWidth,
                                     {std::to_string((index + 1) % corners.size())}});
            }
            track.race.start = "0";
            const RaceState state = raceOn(baked(track).level);
            QVERIFY(state.finished() && totalRespawns(state) == 0);
        }
    }

    void theyLetABeamDoTheTurning() {
        const Level level = sample("slingshot").level;
        for (const Skill skill : {Skill::Novice, Skill::Club, Skill::Ace}) {
            RaceState state = startRace(level, allOf(skill));
            while (!state.finished() && state.tick < 9000) {
                step(level, {}, state);
                for (const Racer& racer : state.racers()) {
                    const Body& body = racer.car.body;
                    QVERIFY(!racer.car.ride.held() || glm::dot(body.forward(), glm::normalize(body.velocity)) > 0.97);
                }
            }
        }
    }

    void theyUseOnlyAPlayersInputs() {
        const Level level = sample("riverside").level;
        RaceState computer = startRace(level, {.racers = 1});
        RaceState person = startRace(level, {.racers = 1, .entrants = {{{.isComputer = false}}}});
        while (computer.tick < 30 * ticksPerSecond) {
            step(level, {}, computer);
            step(level, {computer.slots[0].driver.input}, person);
        }
        QCOMPARE(person.slots[0].car.body.position, computer.slots[0].car.body.position);
    }

    void skillsDifferInPace() {
        const Level level = sample("riverside").level;
        const auto pace = [&](Skill skill) { return meanSpeed(level, raceOn(level, allOf(skill, 1))); };
        QVERIFY(pace(Skill::Ace) > 1.04 * pace(Skill::Club));
        QVERIFY(pace(Skill::Club) > 1.04 * pace(Skill::Novice));
    }

    void aCurveIsTakenOutsideInsideOutsideAndFasterThanItsMiddleAllows() {
        const Level level = baked(roadTrack({{{2, 2}, {12, 2}, {12, 12}}})).level;
        const Vec3 innerCorner{12 * cellSize, 0, 3 * cellSize};
        RaceState state = startRace(level, {.racers = 1});
        const Body& body = state.slots[0].car.body;
        double widestIn = 0;
        double widestOut = 0;
        double nearestCorner = infinity;
        double slowest = infinity;
        while (!state.finished() && state.tick < 9000) {
            step(level, {}, state);
            const Vec3 offset = flat(body.position - innerCorner);
            widestIn = std::max(widestIn, offset.x < 0 ? -offset.z : 0);
            widestOut = std::max(widestOut, offset.z > 0 ? offset.x : 0);
            nearestCorner = std::min(nearestCorner, glm::length(offset));
            slowest = glm::length(offset) < 150 ? std::min(slowest, glm::length(body.velocity)) : slowest;
            COMPARE_NEAR(body.position.y, rideHeight, 0.2);
        }
        QVERIFY2(widestIn > 44 && widestOut > 44 && nearestCorner < 24,
                 fmt::format("{} {} {}", widestIn, widestOut, nearestCorner).c_str());
        QVERIFY(slowest > 1.2 * std::sqrt(level.car.grip * gravity * 34));
    }

    void bothArmsOfAForkAreUsed() {
        const Level level = sample("two-ways").level;
        RaceState state = startRace(level, {});
        std::set<int> driven;
        while (!state.finished() && state.tick < 30'000) {
            step(level, {}, state);
            for (const Racer& racer : state.racers()) {
                driven.insert(racer.progress.current().edge);
            }
        }
        QCOMPARE(driven.size(), level.route->edges.size());
    }

    void anAceOvertakesNovicesAndAParkedCar() {
        const Level level = baked(roadTrack({{{2, 2}, {16, 2}, {16, 10}, {2, 10}, {2, 2}}})).level;
        RaceSetup setup = allOf(Skill::Novice);
        setup.entrants[3].skill = Skill::Ace;
        const RaceState state = raceOn(level, setup);
        QVERIFY(state.slots[3].place == 1 && totalRespawns(state) == 0);

        RaceState blocked = startRace(level, {.racers = 2, .entrants = {{{}, {.isComputer = false}}}});
        blocked.slots[1].car = carAt(Placement::facing(Cell{12, 2}.centre(), 90));
        while (blocked.slots[0].progress.current().passed < 8 && blocked.tick < 2000) {
            step(level, {}, blocked);
        }
        QVERIFY(blocked.tick < 2000);
        COMPARE_NEAR(flat(blocked.slots[1].car.body.position), (Cell{12, 2}.centre()), 0.5);
    }

    void aDriverBacksOutFromAWall() {
        const Level level = baked(withTile(loopTrack(), {6, 3}, "office")).level;
        for (const double along : {-20.0, -10.0, 0.0, 12.0}) {
            RaceState state = startRace(level, {.racers = 1, .laps = 1});
            state.slots[0].car = carAt(Placement::facing(Cell{6, 2}.centre() + Vec3{along, 1, 33}, 0));
            state.slots[0].progress = startingProgress(*level.route, state.slots[0].car.body.position);
            state.slots[0].progress.cursors[0].lap = 0;
            bool reversed = false;
            while (!state.finished() && state.tick < 9000) {
                step(level, {}, state);
                reversed = reversed || state.slots[0].car.gear < 0;
            }
            QVERIFY2(reversed && state.finished() && totalRespawns(state) == 0, std::to_string(along).c_str());
        }
    }

    void rampsAreTakenSquarelyOrAvoided() {
        for (const double heading : {90.0, 270.0, 0.0}) {
            for (const double aside : {-12.0, 0.0, 7.0}) {
                Track track = roadTrack({{{2, 2}, {16, 2}, {16, 6}, {2, 6}, {2, 2}}});
                track.ramps.put({"r", Cell{12, 2}.centre() + Vec3{0, 0, aside}, heading});
                const RaceState state = raceOn(baked(track).level);
                QVERIFY2(state.finished() && totalRespawns(state) == 0, fmt::format("{} {}", heading, aside).c_str());
            }
        }
    }

    void aRaceThatCannotBeFinishedEnds() {
        Track track = loopTrack();
        track.ramps.put({"wall", Cell{8, 2}.centre(), 270, 10, 400, 60});
        QVERIFY(!raceOn(baked(track).level).finished());
    }
};

CHICANE_TEST(core_drivers_test, DriversTest, QCoreApplication)
#include "drivers_test.moc"
