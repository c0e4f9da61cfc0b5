#include "core/edits/objects/beam_edits.h"
#include "formats/packs/pack_export.h"
#include "tests/support/hand_built.h"
#include "tests/support/rom_race.h"

using namespace chicane;
using namespace chicane::test;
using Button = VirtualBoy::Button;

namespace {

/// A sprint east along row 2, from cell 3.
Track straightTrack() {
    return withTile(withTile(roadTrack({{{2, 2}, {16, 2}}}), {9, 2}, "straight", 1), {3, 2}, "start", 1);
}

Track riverTrack() {
    return withTile(straightTrack(), {11, 2}, "river-jump", 1);
}

Problems virtualBoyProblems(const Track& track) {
    return targetsNamed("virtualboy").front()->check(baked(track));
}

constexpr double middleZ = 2.5 * cellSize;

/// Lets the rivals go, and then drives east in a lane until the racer is this far, or time is up.
void driveLane(RomRace& race, double z, double untilX, int seconds = 8) {
    race.follow({{0, 0, z},
                 {100, 0, z},
                 {200, 0, z},
                 {300, 0, z},
                 {400, 0, z},
                 {500, 0, z},
                 {600, 0, z},
                 {700, 0, z},
                 {800, 0, z}});
    race.hold(150);
    const int end = race.ram.word("race_ticks") + 50 * seconds;
    while (race.position().x < untilX && race.ram.word("race_ticks") < end) {
        race.drive();
    }
}

void driveToTheFlag(RomRace& race, const std::function<double()>& fastest = [] { return infinity; }) {
    while (race.ram.word("laps_done") == 0 && race.ram.word("race_ticks") < 3000) {
        race.drive(fastest());
    }
}

} // namespace

class RomRacerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (!QFile::exists(CHICANE_BEETLE_VB)) {
            QSKIP("libretro-beetle-vb is not installed");
        }
    }

    void itAcceleratesAndBrakesAsTheCarDoesAndReverses() {
        RomRace race(baked(roadTrack({{{2, 2}, {30, 2}}})));
        const CarSpec& car = race.track.level.car;
        race.hold(150);
        const int ticks = race.ram.word("race_ticks");
        race.hold(25, {Button::A});
        COMPARE_NEAR(race.speed(), car.acceleration / 2, 2);
        race.hold(325, {Button::A});
        COMPARE_NEAR(race.ram.word("race_ticks") - ticks, 350, 2);
        COMPARE_NEAR(race.speed(), car.topSpeed, 3);
        const double before = race.speed();
        race.hold(50, {Button::B});
        COMPARE_NEAR(race.speed(), before - car.braking, 4);
        race.hold(150, {Button::B});
        COMPARE_NEAR(race.speed(), -0.3 * car.topSpeed, 1);
        const double x = race.position().x;
        race.hold(50, {Button::B});
        COMPARE_NEAR(race.position().x - x, -0.3 * car.topSpeed, 2);
    }

    void aLapBackwardsIsNoLapAndTheEdgesHold() {
        RomRace race(baked(loopTrack()));
        race.hold(200);
        const std::span<const vb::Stretch> stations = race.stage.course.stations();
        std::vector<Vec3> backwards;
        for (std::size_t count = 3; count < stations.size() + 20; ++count) {
            backwards.push_back(stations[(2 * stations.size() - count) % stations.size()].from);
        }
        race.follow(backwards);
        const double lap = race.track.level.route->length;
        while (race.progress(0) > -lap - 100 && race.ram.word("race_ticks") < 4000) {
            race.drive(50);
        }
        QVERIFY(race.progress(0) <= -lap - 100 && race.ram.word("laps_done") == 0 && race.ram.word("car_aim") < 0);
        for (int second = 0; second < 20; ++second) {
            race.hold(50, {second % 5 == 4 ? Button::B : Button::A, second % 3 == 0 ? Button::Right : Button::Left});
            const vb::Stretch* nearest = race.stage.course.nearest(race.position());
            QVERIFY(nearest != nullptr && flatDistanceToSegment(nearest->from, nearest->to, race.position()) < 22);
        }
    }

    void aWallOrASolidPropStopsItAndCanBePassed_data() {
        QTest::addColumn<bool>("isProp");
        QTest::newRow("wall") << false;
        QTest::newRow("prop") << true;
    }

    void aWallOrASolidPropStopsItAndCanBePassed() {
        QFETCH(bool, isProp);
        Track track = straightTrack();
        if (isProp) {
            track.props.put({.id = "p", .model = {"city", "crate"}, .position = {500, 0, middleZ + 10}, .scale = 1.5});
        } else {
            track.walls.put(wallBetween("w", {500, 0, middleZ + 2}, {500, 0, middleZ + 30}));
        }
        for (const double side : {1.0, -1.0}) {
            RomRace race(baked(track));
            driveLane(race, middleZ + 10 * side, 600);
            if (side > 0) {
                COMPARE_NEAR(race.position().x, 490, 5);
                QVERIFY(race.speed() < 15);
                // The blow has turned it along the face, so it backs away at an angle.
                const Vec3 stopped = race.position();
                race.hold(50, {Button::B});
                QVERIFY(glm::distance(race.position(), stopped) > 10 && race.position().x < stopped.x - 3);
            } else {
                QVERIFY(race.position().x >= 600 && race.speed() > 80);
            }
        }
    }

    void aLoosePropIsKnockedAway() {
        Track track = straightTrack();
        const Vec3 place{400, 0, middleZ + 10};
        track.props.put({.id = "p", .model = {"city", "barrel"}, .position = place, .body = PropBody::Loose});
        RomRace race(baked(track));
        COMPARE_NEAR(race.placeAt("loose", 0), place, 0.01);
        driveLane(race, place.z, 700);
        QVERIFY(race.position().x >= 700 && race.placeAt("loose", 0).x > place.x + 20);
        COMPARE_NEAR(race.placeAt("loose", 0).y, 0, 8);
    }

    void aForceFieldThrowsItBackOrUpAndLetsItThroughFromBehind() {
        const auto raceInto = [](double heading, double lean, const auto& check) {
            Track track = straightTrack();
            track.forceFields.put({.id = "f",
                                   .position = {400, 0, middleZ},
                                   .headingDegrees = heading,
                                   .leanDegrees = lean,
                                   .strength = 40});
            RomRace race(baked(track));
            driveLane(race, middleZ, 350);
            Box reached{race.position(), race.position()};
            double slowest = infinity;
            for (int look = 0; look < 40; ++look) {
                race.hold(4, {Button::A});
                reached.include(race.position());
                slowest = std::min(slowest, race.speed());
            }
            check(reached, slowest);
        };
        raceInto(270, 0, [](const Box& reached, double slowest) {
            QVERIFY(reached.max.x < 400);
            COMPARE_NEAR(slowest, -40, 6);
        });
        raceInto(90, 0, [](const Box& reached, double slowest) { QVERIFY(reached.max.x > 500 && slowest > 60); });
        raceInto(270, 90, [](const Box& reached, double /*slowest*/) {
            COMPARE_NEAR(reached.max.y, 40 * 40 / (2 * gravity), 1.5);
        });
    }

    void aRacerThatIsTooSlowFallsInAndIsSentOverAgain() {
        RomRace race(baked(riverTrack()));
        driveToTheFlag(race, [&] { return race.ram.word("falls") == 0 ? 30 : infinity; });
        QVERIFY(race.ram.word("falls") == 1 && race.ram.word("laps_done") == 1);
    }

    void aGapIsBridgedUnlessTheCarClearsIt() {
        Track track = riverTrack();
        track.car.spec.topSpeed = 20;
        const Problem bridged = virtualBoyProblems(track).at(0);
        QVERIFY(bridged.rule == "virtualboy-jump" && bridged.severity == Severity::Warning);
        while (!virtualBoyProblems(track).empty()) {
            ++track.car.spec.topSpeed;
        }
        for (const double slower : {0.0, 15.0}) {
            track.car.spec.topSpeed -= slower;
            RomRace race(baked(track));
            race.hold(100);
            driveToTheFlag(race);
            QVERIFY(race.ram.word("falls") == 0 && race.ram.word("laps_done") == 1);
        }
    }

    void aLoopIsRidden() {
        Track track = straightTrack();
        const Vec3 velocity{90, 0, 0};
        Beam beam = must(withLoop(
            {.id = "b", .points = {{{{300, 6, middleZ - 10}, velocity}}, {{{400, 6, middleZ - 10}, velocity}}}}));
        beam.points.push_back({{beam.points.back().position + Vec3{100, 0, 0}, velocity}});
        track.beams.put(beam);
        const Baked looped = baked(track);
        QVERIFY(!hasErrors(checkFor(looped, targetsNamed("virtualboy"))));
        RomRace race(looped);
        QVERIFY(std::ranges::any_of(race.stage.course.stretches(), &vb::Stretch::isTooSteep));
        double highest = 0;
        driveToTheFlag(race, [&] {
            highest = std::max(highest, race.position().y);
            return infinity;
        });
        QCOMPARE(race.ram.word("laps_done"), 1);
        COMPARE_NEAR(highest, looped.level.beams[0]->bounds().max.y - beam.radius - beamRideHeight, 8);
    }

    void threeRivalsLapAtThreePacesAndThePlaceFollows() {
        RomRace race(sample("riverside"));
        const Route& route = *race.track.level.route;
        QCOMPARE(race.ram.word("place"), 4);
        std::set<int> places;
        while (race.ram.word("laps_done") == 0 && race.ram.word("race_ticks") < 3000) {
            race.drive();
            const auto isAhead = [&](int rival) { return race.progress(rival) > race.progress(0); };
            places.insert(race.ram.word("place"));
            COMPARE_NEAR(race.ram.word("place"), 1 + std::ranges::count_if(std::array{1, 2, 3}, isAhead), 1);
        }
        QVERIFY(places.contains(3) && race.ram.word("place") <= 2);
        // Past the two laps that were recorded.
        while (race.progress(3) < 2.3 * route.length && race.ram.word("race_ticks") < 7000) {
            race.hold(100);
            for (const int rival : {1, 2, 3}) {
                const Vec3 place = race.position(rival);
                const vb::Stretch& stretch =
                    race.stage.course.stations()[race.stage.course.stationAt(race.progress(rival))];
                QVERIFY(flatDistance(stretch.middle(), place) < 40);
            }
        }
        QVERIFY(race.progress(1) > race.progress(2) && race.progress(2) > race.progress(3) &&
                race.progress(3) >= 2.3 * route.length);
        QCOMPARE(race.ram.word("place"), 4);
    }

    void aRivalCannotBeDrivenThrough() {
        RomRace race(baked(roadTrack({{{2, 2}, {38, 2}}})));
        race.hold(40);
        double nearest = infinity; ///< In lengths or widths of a car.
        for (int look = 0; look < 150; ++look) {
            const Vec3 novice = race.position(3);
            race.follow({{0, 0, novice.z}, novice, novice + Vec3{100, 0, 0}});
            race.drive();
            const Vec3 apart = glm::abs(race.position() - race.position(3));
            nearest = std::min(nearest, std::max(apart.x / 12, apart.z / 6));
        }
        COMPARE_NEAR(nearest, 1, 0.1);
        QVERIFY(race.progress(0) < race.progress(3));
    }
};

CHICANE_TEST(formats_rom_racer_test, RomRacerTest, QCoreApplication)
#include "rom_racer_test.moc"
