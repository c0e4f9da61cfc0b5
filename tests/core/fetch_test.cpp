#include "core/edits/tiles/generator.h"
#include "core/level/level_file.h"
#include "core/simulation/fetch.h"
#include "core/simulation/race.h"
#include "core/simulation/respawn.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Level fetchLevel(std::uint64_t seed) {
    return baked(must(generateTrack(*city(), {seed, RaceMode::Fetch, 32}))).level;
}

void put(const Level& level, Racer& racer, const Vec3& ground) {
    racer.car = carOnGround(level, {ground});
}

} // namespace

class FetchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theRollIsTakenHeldAndStolenOnlyAfterTheGrace() {
        const Level level = fetchLevel(1);
        RaceSetup setup{.racers = 2};
        setup.entrants.fill({.isComputer = false});
        RaceState state = startRace(level, setup);
        step(level, {}, state);
        QCOMPARE(state.prize.carrier, noIndex);

        put(level, state.slots[0], level.prize);
        put(level, state.slots[1], level.prize + Vec3{2 * chassisHalfSize.x + 0.2, 0, 0});
        step(level, {}, state);
        QVERIFY(state.prize.carrier == 0 && state.slots[0].score == pickupScore && state.slots[0].isHomeward);
        for (int tick = 0; tick < graceTicks; ++tick) {
            step(level, {}, state);
        }
        QVERIFY(state.prize.carrier == 0 && state.slots[0].score == pickupScore + 10);
        step(level, {}, state);
        QVERIFY(state.prize.carrier == 1 && state.prize.steals == 1 && state.slots[1].score == 0);
    }

    void theRollMustPassEveryGateOnTheWayHome() {
        const Level level = fetchLevel(1);
        RaceState state = startRace(level, {.racers = 1, .entrants = {{{.isComputer = false}}}});
        put(level, state.slots[0], level.prize);
        step(level, {}, state);
        put(level, state.slots[0], level.grid->toWorld({0, 0, -10}));
        step(level, {}, state);
        QVERIFY(state.prize.carrier == 0 && !state.prize.isDelivered);
    }

    void computerDriversPlayAWholeMatch() {
        Match match = Match::on(fetchLevel(1));
        int steals = 0;
        int total = 0;
        while (!match.isOver()) {
            const Level level = *readLevel(writeLevel(fetchLevel(match.roundsDone + 1))).level;
            RaceState state = startRace(level, {});
            raceToEnd(level, state);
            QVERIFY(state.finished() && state.prize.isDelivered);
            QVERIFY(glm::distance(state.slots[state.prize.carrier].car.body.position, level.grid->position) < 40);
            QVERIFY(state.slots[state.prize.carrier].score >= deliveryScore);
            steals += state.prize.steals;
            for (const Racer& racer : state.racers()) {
                total += racer.score;
            }
            match.addRound(state);
        }
        QCOMPARE(match.roundsDone, 3);
        QVERIFY(steals > 0);
        QCOMPARE(match.scores[0] + match.scores[1] + match.scores[2] + match.scores[3], total);
    }
};

CHICANE_TEST(core_fetch_test, FetchTest, QCoreApplication)
#include "fetch_test.moc"
