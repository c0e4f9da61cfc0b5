#include "core/analysis/lab/jumps.h"
#include "core/baking/bake.h"
#include "core/edits/objects/chain_edits.h"
#include "core/level/level_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/proving_ground.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// Of the first straight of `loopTrack`, and of `longStraight`.
constexpr double laneZ = 2.5 * cellSize;

/// A sprint, which turns onto it after the start.
Track longStraight() {
    return roadTrack({{{2, 6}, {2, 2}, {30, 2}}});
}

Track withObject(Track track, const std::string& type, double x, double aside = 0, const Properties& values = {},
                 double width = 0) {
    track.objects.put({.id = fmt::format("{}{}", type, track.objects.size()),
                       .type = type,
                       .position = {x, 0, laneZ + aside},
                       .headingDegrees = 90,
                       .width = width,
                       .tags = {{}, values}});
    return track;
}

struct TimedEvent : Event {
    std::uint32_t tick;

    bool operator==(const TimedEvent&) const = default;
};

struct Raced {
    RaceState state;
    std::vector<TimedEvent> events;
    double topSpeed = 0;

    std::vector<TimedEvent> of(EventKind kind, int racer = 0) const {
        std::vector<TimedEvent> found;
        std::ranges::copy_if(events, std::back_inserter(found),
                             [&](const Event& event) { return event.kind == kind && event.racer == racer; });
        return found;
    }
};

Raced racedFrom(const Level& level, const RaceState& start, std::uint32_t lastTick = 100'000) {
    Raced raced{start};
    while (!raced.state.finished() && raced.state.tick < lastTick) {
        step(level, {}, raced.state);
        for (const Event& event : raced.state.events.all()) {
            raced.events.push_back({event, raced.state.tick});
        }
        raced.topSpeed = std::max(raced.topSpeed, raced.state.slots[0].car.forwardSpeed());
    }
    return raced;
}

Raced raced(const Track& track, int racers = 1) {
    const Level level = baked(track).level;
    return racedFrom(level, startRace(level, {.racers = racers}));
}

/// One car on the long straight, which the test drives.
ProvingGround drivenOn(const Track& track, double x, double speed) {
    ProvingGround ground(baked(track).level);
    ground.place({x, 0, laneZ}, 90, speed);
    return ground;
}

} // namespace

class ObjectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRaceReportsItsGatesLapsAndFinish() {
        const Level level = baked(loopTrack()).level;
        const Raced race = raced(loopTrack(), 4);
        for (int racer = 0; racer < 4; ++racer) {
            const Racer& who = race.state.slots[racer];
            const auto laps = race.of(EventKind::Lap, racer);
            QCOMPARE(laps.size(), 3U);
            QCOMPARE(laps[1].tick, who.lapStartTick(2));
            QCOMPARE(race.of(EventKind::Finish, racer).size(), 1U);
            QCOMPARE(race.of(EventKind::Finish, racer)[0].number, who.place);
            const auto gates = race.of(EventKind::Gate, racer);
            QCOMPARE(gates.size(), 3 * level.route->waypoints.size() + 1);
            for (std::size_t index = 0; index < gates.size(); ++index) {
                QCOMPARE(static_cast<std::size_t>(gates[index].number), index % level.route->waypoints.size());
            }
        }
    }

    void jumpsCrashesAndRespawnsAreEvents() {
        const Raced jumps = raced(sample("riverside").track);
        QVERIFY(jumps.of(EventKind::TakeOff).size() >= 6);
        QCOMPARE(jumps.of(EventKind::Landing).size(), jumps.of(EventKind::TakeOff).size());
        QVERIFY(jumps.of(EventKind::Landing)[0].speed > 5 && raced(loopTrack()).of(EventKind::TakeOff).empty());

        ProvingGround ground(floorOf(Surface::Road, {blockSolid({pad + Vec3{0, 0, 40}}, {{-30, 0, 0}, {30, 20, 5}})}));
        ground.place(pad, 0, 60);
        std::vector<Event> events;
        const auto note = [&] { std::ranges::copy(ground.state.events.all(), std::back_inserter(events)); };
        ground.drive({1}, 1, note);
        ground.drive({.respawn = true}, 0.1, note);
        QCOMPARE(events.size(), 2U);
        QVERIFY(events[0].kind == EventKind::Crash && events[0].speed > 50 && events[1].kind == EventKind::Respawn);
    }

    void aTriggerIsEnteredAndLeftAndChangesNoRace() {
        const Track track = withObject(loopTrack(), "trigger", 500);
        const Raced race = raced(track, 4);
        QCOMPARE(stateHash(race.state), cleanRaceHash(baked(loopTrack()).level));
        QCOMPARE(raceChecksum(baked(track).level), raceChecksum(baked(loopTrack()).level));
        const auto enters = race.of(EventKind::Enter, 2);
        const auto leaves = race.of(EventKind::Leave, 2);
        QVERIFY(enters.size() == 3 && leaves.size() == 3);
        QVERIFY(enters[0].tick < leaves[0].tick && leaves[0].tick < enters[0].tick + 60);
    }

    void aShapeIsTouchedOnlyWhereItIs_data() {
        QTest::addColumn<int>("shape");
        QTest::addColumn<double>("aside");
        QTest::addColumn<double>("height");
        QTest::addColumn<double>("heading");
        QTest::addColumn<bool>("isTouched");
        const auto add = [](const char* name, ObjectShape shape, double aside, double height, double heading,
                            bool isTouched) {
            QTest::newRow(name) << static_cast<int>(shape) << aside << height << heading << isTouched;
        };
        add("box across", ObjectShape::Box, 12.5, 0, 90, true);
        add("box beside", ObjectShape::Box, 13.5, 0, 90, false);
        add("box along", ObjectShape::Box, 5, 0, 0, false);
        add("box turned", ObjectShape::Box, 10, 0, 45, true);
        add("box overhead", ObjectShape::Box, 0, 6, 90, false);
        add("sphere", ObjectShape::Sphere, 12.5, 0, 0, true);
        add("sphere beside", ObjectShape::Sphere, 13.5, 0, 0, false);
        add("point", ObjectShape::Point, 2.5, 0, 0, true);
        add("point beside", ObjectShape::Point, 3.5, 0, 0, false);
    }

    void aShapeIsTouchedOnlyWhereItIs() {
        QFETCH(int, shape);
        QFETCH(double, aside);
        QFETCH(double, height);
        QFETCH(double, heading);
        QFETCH(bool, isTouched);
        Track track = longStraight();
        track.objectTypes["zone"] = {{"zone", static_cast<ObjectShape>(shape), {20, 4, 2}, ObjectEffect::Trigger}};
        track.objects.put({"z", "zone", {612, height, laneZ + aside}, heading});
        ProvingGround ground = drivenOn(track, 500, 90);
        bool entered = false;
        ground.drive({1}, 2, [&] {
            entered = entered || std::ranges::count(ground.state.events.all(), EventKind::Enter, &Event::kind) > 0;
        });
        QCOMPARE(entered, isTouched);
    }

    void aPickupGoesToTheFirstCarAndComesBackOnTime() {
        const Level level = baked(withObject(loopTrack(), "pickup", 500, 0, {{"returnsAfter", 5.0}}, 46)).level;
        const RaceState start = startRace(level, {});
        const Raced race = racedFrom(level, start);
        const auto takings = std::ranges::count(race.events, EventKind::Enter, &Event::kind);
        QCOMPARE(takings, 3);
        const std::uint32_t tick = std::ranges::find(race.events, EventKind::Enter, &Event::kind)->tick;
        for (const auto& [after, isGone] : {std::pair(-1, false), {0, true}, {599, true}, {600, false}}) {
            QCOMPARE(isTaken(level, racedFrom(level, start, tick + after).state, 0), isGone);
        }
        QCOMPARE(
            raced(withObject(loopTrack(), "pickup", 500, 0, {{"returnsAfter", 0.0}}, 46)).of(EventKind::Enter).size(),
            1U);
    }

    void morePickupsThanCanWaitAllComeBack() {
        Track track = longStraight();
        for (int index = 0; index < 700; ++index) {
            track = withObject(track, "pickup", 400 + index, 0, {{"returnsAfter", 30.0}});
        }
        ProvingGround ground = drivenOn(track, 300, 90);
        std::size_t taken = 0;
        ground.drive({1}, 10,
                     [&] { taken += std::ranges::count(ground.state.events.all(), EventKind::Enter, &Event::kind); });
        QCOMPARE(taken, 700U);
        ground.drive({}, 30);
        QVERIFY(ground.state.pickups.takenBits == Pickups{}.takenBits);
    }

    void driversAimForABoostWhichFades() {
        const Track track = withObject(longStraight(), "boost-pad", 700, 14, {}, 8);
        const Raced race = raced(track);
        QCOMPARE(race.of(EventKind::Enter).size(), 1U);
        COMPARE_NEAR(race.topSpeed, 130, 1);
        QVERIFY(race.state.tick < raced(longStraight()).state.tick - 30);
        ProvingGround ground = drivenOn(withObject(longStraight(), "boost-pad", 500), 450, 90);
        ground.drive({1}, 6);
        COMPARE_NEAR(ground.speed(), 95, 1);
    }

    void aSlowZoneHoldsACarAndDriversGoRoundIt() {
        ProvingGround ground = drivenOn(withObject(longStraight(), "slow-zone", 500), 450, 90);
        double slowest = infinity;
        ground.drive({1}, 2, [&] { slowest = std::min(slowest, ground.speed()); });
        COMPARE_NEAR(slowest, 35, 1);
        QVERIFY(raced(withObject(longStraight(), "slow-zone", 900, 3)).of(EventKind::Enter).empty());
        // With no way round it is no error.
        const Track across = withObject(longStraight(), "slow-zone", 900, 0, {}, 68);
        QCOMPARE(allRules(across), "");
        QVERIFY(raced(across).state.finished());
    }

    void aRespawnZoneSendsACarBackAndDriversGoRoundIt() {
        const Track track = withObject(longStraight(), "respawn-zone", 900);
        ProvingGround ground = drivenOn(track, 850, 60);
        std::vector<Event> events;
        ground.drive({1}, 1, [&] {
            std::ranges::copy_if(ground.state.events.all(), std::back_inserter(events),
                                 [](const Event& event) { return event.object == 0; });
        });
        QCOMPARE(ground.respawns(), 1);
        QVERIFY(events ==
                (std::vector<Event>{{EventKind::Enter, 0, 0}, {EventKind::Respawn, 0, 0}, {EventKind::Leave, 0, 0}}));
        QCOMPARE(totalRespawns(raced(track, 4).state), 0);
        VERIFY_CONTAINS(allRules(withObject(longStraight(), "respawn-zone", 900, 0, {}, 200)), "route-through-wall");
    }

    void aSolidMovesOnTheClock() {
        const Level sliding = baked(withObject(longStraight(), "moving-barrier", 900)).level;
        for (const auto& [seconds, aside] : {std::pair(0.0, 0.0), {1.25, -15.0}, {3.75, 15.0}, {5.0, 0.0}}) {
            COMPARE_NEAR(placementAt(*sliding.objects, sliding.objects->front(), seconds).position,
                         (Vec3{900, 0, laneZ + aside}), 1e-9);
        }
        const Vec3 centre{900, 0, laneZ + 50};
        Track track = withObject(longStraight(), "moving-barrier", 900, 0,
                                 {{"path", "ring"}, {"speed", 10 * pi}, {"spin", 18.0}});
        track.paths.put(asRing(PlacedPath{"ring"}, centre, {900, 0, laneZ}, true));
        const Level circling = baked(track).level;
        const LevelObject& solid = *std::ranges::find(*circling.objects, Category::Object, &LevelObject::category);
        const Placement halfWay = placementAt(*circling.objects, solid, 5);
        COMPARE_NEAR(halfWay.position, (centre + Vec3{0, 0, 50}), 0.1);
        COMPARE_NEAR(halfWay.forward, headingVector(270 + 90), 0.01);
        for (int seconds = 0; seconds < 20; ++seconds) {
            const Box now = placementAt(*circling.objects, solid, seconds).toWorld(solid.localBox);
            const Box reach = reachOf(*circling.objects, solid).grown(1e-6);
            QVERIFY(reach.contains(now.min) && reach.contains(now.max));
        }
    }

    void aSolidStopsACarAndAMovingOneShovesIt() {
        for (const double slide : {0.0, 0.1}) {
            ProvingGround ground = drivenOn(
                withObject(longStraight(), "moving-barrier", 600, 0, {{"slide", slide}, {"speed", 0.01}}), 500, 250);
            ground.drive({1}, 1);
            COMPARE_NEAR(ground.body().position.x, 600 - 2 - chassisHalfSize.z, 1);
        }
        ProvingGround ground = drivenOn(withObject(longStraight(), "moving-barrier", 600, 14), 600, 0);
        ground.drive({}, 1.3);
        QVERIFY(ground.body().position.z < laneZ - 8);
        QVERIFY(ground.body().upward().y > 0.9);
    }

    void driversDodgeMovingSolids() {
        int crashes = 0;
        constexpr int phases = 10;
        for (int phase = 0; phase < phases; ++phase) {
            const Properties values{{"phase", 100.0 * phase / phases}};
            const Raced race =
                raced(withObject(withObject(longStraight(), "moving-barrier", 800, 0, values), "moving-barrier", 1400,
                                 0, {{"slide", 0.0}, {"spin", 40.0 + 9 * phase}}));
            QVERIFY(race.state.finished() && totalRespawns(race.state) == 0);
            crashes += static_cast<int>(race.of(EventKind::Crash).size());
        }
        QCOMPARE(crashes, 0);
    }

    void theLabAllowsForABoostBeforeAJump() {
        Track track = longStraight();
        track.ramps.put({"kicker", {14 * cellSize - 24, 0, laneZ}, 90, 24, 46, 2});
        track = withTile(withTile(track, {14, 2}, "water"), {15, 2}, "water");
        const auto jumpOf = [](const Track& own) {
            return lab::studyJump(baked(own).level, own.car.spec, own.ramps.begin()->outline(),
                                  lab::driveLap(baked(own).level, own.car.spec, Task{}));
        };
        track.waypoints = ObjectTable<Waypoint>({{.id = "s", .position = Cell{2, 4}.centre(), .next = {"a"}},
                                                 {.id = "a", .position = {170, 0, laneZ}, .next = {"b"}},
                                                 {.id = "b", .position = {880, 0, laneZ}, .next = {"c"}},
                                                 {.id = "c", .position = {1300, 0, laneZ}, .next = {"d"}},
                                                 {.id = "d", .position = {30.5 * cellSize, 0, laneZ}}});
        const lab::Jump plain = jumpOf(track);
        QVERIFY(plain.speeds && plain.arrivalSpeed < plain.speeds->least);
        const Track boosted = withObject(track, "boost-pad", 860, 0, {{"speed", 170.0}}, 46);
        const lab::Jump jump = jumpOf(boosted);
        QVERIFY(jump.speeds && jump.arrivalSpeed > jump.speeds->least);
        QCOMPARE(totalRespawns(raced(boosted).state), 0);
    }

    void aRaceRewindsExactlyAndIsTheSameFromAPack() {
        Track track =
            withObject(withObject(loopTrack(), "pickup", 420, 0, {{"returnsAfter", 3.0}}, 46), "boost-pad", 460);
        track = withObject(withObject(track, "moving-barrier", 300), "trigger", 540);
        const Level level = baked(track).level;
        const Raced whole = racedFrom(level, startRace(level, {}));
        QVERIFY(whole.state.finished());
        for (const std::uint32_t tick : {whole.of(EventKind::Enter)[0].tick, whole.of(EventKind::Leave)[1].tick - 1}) {
            Raced first = racedFrom(level, startRace(level, {}), tick);
            const Raced rest = racedFrom(level, first.state);
            first.events.insert(first.events.end(), rest.events.begin(), rest.events.end());
            QVERIFY(first.events == whole.events && stateHash(rest.state) == stateHash(whole.state));
        }
        const Level loaded = readLevel(writeLevel(level)).level.value_or(Level{});
        QVERIFY(*loaded.objectTypes == *level.objectTypes && writeLevel(loaded) == writeLevel(level));
        QVERIFY(racedFrom(loaded, startRace(loaded, {})).events == whole.events);
        QVERIFY(raceChecksum(level) != raceChecksum(baked(loopTrack()).level));
    }

    void aBakeThatFollowsAnEditIsTheSameAsAFreshOne() {
        Track track = withObject(withObject(loopTrack(), "light", 420), "moving-barrier", 1500, 900, {{"slide", 0.0}});
        const Baked before = baked(track);
        QCOMPARE(before.level.all(&Contents::lights).size(),
                 baked(loopTrack()).level.all(&Contents::lights).size() + 1);
        track.objectTypes["light"] = {{"light", ObjectShape::Box, {4, 4, 4}, ObjectEffect::Solid}};
        track.objectTypes["moving-barrier"] = {{"moving-barrier"}};
        QVERIFY(writeLevel(bake(track, city(), &before).level) == writeLevel(baked(track).level));
    }

    void theIndexFindsWhatASearchOfThemAllDoes() {
        Random random(5);
        LevelObjects objects(500);
        for (LevelObject& object : objects) {
            object.placement.position.x = random.between(-3000, 3000);
            object.placement.position.z = random.between(-3000, 3000);
            object.localBox = Box{Vec3{0}, Vec3{0}}.grown(random.between(0, random.chance(0.1) ? 900 : 60));
            object.action.effect = ObjectEffect::Trigger;
        }
        const ObjectIndex index(objects);
        for (const LevelObject& at : objects) {
            std::vector<std::int32_t> found;
            index.forEachAt(at.placement.position,
                            [&](const ObjectIndex::Entry& entry) { found.push_back(entry.object); });
            std::ranges::sort(found);
            QVERIFY(found == index.objectsIn({at.placement.position, at.placement.position}));
            QCOMPARE(std::ssize(found), std::ranges::count_if(objects, [&](const LevelObject& object) {
                         return reachOf(objects, object).grown(ObjectIndex::carReach).contains(at.placement.position);
                     }));
        }
    }
};

CHICANE_TEST(core_objects_test, ObjectsTest, QCoreApplication)
#include "objects_test.moc"
