#include "core/simulation/respawn.h"
#include "core/simulation/standings.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

using Places = std::vector<Vec2>;

constexpr Vec3 origin{1000, 0, 1000};

Vec3 at(const Vec2& place, double height = rideHeight) {
    return origin + Vec3{place.x, height, place.y};
}

/// Waypoints "0", "1", ... in a chain.
Track routeThrough(const Places& places, RaceMode mode = RaceMode::Circuit) {
    Track track;
    track.race = {mode, 2, "0"};
    for (std::size_t index = 0; index < places.size(); ++index) {
        Waypoint waypoint{std::to_string(index), at(places[index], 0)};
        if (mode == RaceMode::Circuit || index + 1 < places.size()) {
            waypoint.next = {std::to_string((index + 1) % places.size())};
        }
        track.waypoints.put(waypoint);
    }
    return track;
}

Places square() {
    return {{0, 0}, {200, 0}, {400, 0}, {400, 400}, {-200, 400}, {-200, 0}};
}

/// Racers that are carried about, so that only the rules are tested.
struct Marshal {
    explicit Marshal(const Track& track, int racers = 1)
        : level(baked(track).level), state(startRace(level, {.racers = racers})) {}

    void jump(const Vec3& to, int index = 0) {
        Racer& moved = state.slots[index];
        const Vec3 from = std::exchange(moved.car.body.position, to);
        moved.car.body.velocity = (to - from) / stepSeconds;
        moved.car.body.orientation = Placement{to, unitOr(flat(to - from), {0, 0, 1})}.rotation();
        recordTravel(*level.route, from, moved);
        recordSplits(*level.route, ++state.tick, state.laps, moved);
        rankRacers(*level.route, state);
    }

    void walk(const Places& path, int index = 0, double height = rideHeight) {
        for (const Vec2& place : path) {
            const Vec3 from = state.slots[index].car.body.position;
            const int steps = 1 + static_cast<int>(glm::distance(from, at(place, height)));
            for (int step = 1; step <= steps; ++step) {
                jump(glm::mix(from, at(place, height), static_cast<double>(step) / steps), index);
            }
        }
    }

    const Racer& racer(int index = 0) const { return state.slots[index]; }
    int waypoint() const { return level.route->edges[racer().progress.current().edge].from; }
    int passed() const { return racer().progress.current().passed; }

    Level level;
    RaceState state;
};

Places lap() {
    return {{400, 0}, {400, 400}, {-200, 400}, {-200, 0}, {10, 0}};
}

/// From 0,0 the main way runs straight through many waypoints, and a longer arm with few goes round by z = 200.
Track forked(const std::function<std::string(std::string)>& rename) {
    Track plain = routeThrough({{-100, 0}, {0, 0}, {50, 0}, {100, 0}, {150, 0}, {200, 0}, {250, 0}, {300, 0}, {400, 0}},
                               RaceMode::Sprint);
    plain.waypoints.put({"1", at({0, 0}, 0), roadWidth, {"2", "arm"}});
    plain.waypoints.put({"arm", at({150, 200}, 0), roadWidth, {"7"}});
    Track track = plain;
    track.waypoints = {};
    track.race.start = rename("0");
    for (Waypoint waypoint : plain.waypoints) {
        waypoint.id = rename(waypoint.id);
        std::ranges::transform(waypoint.next, waypoint.next.begin(), rename);
        track.waypoints.put(waypoint);
    }
    return track;
}

} // namespace

class RaceRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void waypointsKnowTheirLinksLengthsAndDirections() {
        const Level level = baked(routeThrough(square())).level;
        const RouteWaypoint& corner = level.route->waypoints[2];
        const RouteEdge& out = level.route->edges[corner.edgesOut.at(0)];
        QCOMPARE(level.route->edges[corner.edgesIn.at(0)].from, 1);
        QCOMPARE(out.to, 3);
        QCOMPARE(out.length, 400.0);
        QCOMPARE(out.direction, (Vec3{0, 0, 1}));
    }

    void trackingMatchesTheReferenceVectorAndDoesNotFlicker() {
        const Level level = baked(routeThrough({{0, 0}, {100, 0}, {100, 100}, {0, 100}})).level;
        Vec3 last = at({10, 0}, 0);
        Progress progress = startingProgress(*level.route, last);
        const std::vector<std::tuple<Vec2, int, int, double>> steps{
            {{100, 0}, 0, 0, 100}, {{105, -5}, 1, 1, -5}, {{105, -5}, 1, 1, -5}, {{105, 20}, 1, 1, 20},
            {{95, -1}, 0, 0, 95},  {{-5, 0}, 0, 0, -5},   {{-5, 10}, 3, -1, 90}};
        for (const auto& [place, waypoint, passed, along] : steps) {
            trackProgress(*level.route, {std::exchange(last, at(place, 0)), at(place, 0)}, progress);
            QCOMPARE(level.route->edges[progress.current().edge].from, waypoint);
            QCOMPARE(progress.current().passed, passed);
            COMPARE_NEAR(progress.along, along, 1e-9);
        }
    }

    void standingStillAnywhereChangesNothing() {
        const Level level = baked(routeThrough({{0, 0}, {60, 0}, {5, 30}, {70, 50}, {-20, 70}})).level;
        Random random(1);
        Vec3 position = at({10, 0});
        Progress progress = startingProgress(*level.route, position);
        for (int step = 0; step < 20'000; ++step) {
            const Vec3 next = glm::mix(position, at({random.between(-100, 150), random.between(-90, 160)}), 0.1);
            trackProgress(*level.route, {std::exchange(position, next), next}, progress);
            trackProgress(*level.route, {position, position}, progress);
            const int settled = progress.current().passed;
            trackProgress(*level.route, {position, position}, progress);
            QCOMPARE(progress.current().passed, settled);
        }
    }

    void insideLinesAndHairpinsCount() {
        Marshal inside(routeThrough(square()));
        inside.walk({{380, 20}, {380, 380}, {-180, 380}, {-180, 20}, {10, 20}});
        QCOMPARE(inside.racer().lapsDone(), 1);

        for (const double spread : {0.0, 20.0, 120.0}) {
            Marshal hairpin(routeThrough({{0, 0}, {300, 0}, {0, spread}, {-100, spread}}, RaceMode::Sprint));
            hairpin.walk({{290, 2}, {285, 8}, {0, spread + 8}, {-110, spread}});
            QVERIFY2(hairpin.racer().finished, std::to_string(spread).c_str());
        }
    }

    void severalWaypointsPassInOneStep() {
        Places dense;
        for (int index = 0; index <= 100; ++index) {
            dense.emplace_back(index * 0.8, 0);
        }
        Marshal marshal(routeThrough(dense, RaceMode::Sprint));
        for (int x = 0; x <= 60; x += 5) {
            marshal.jump(at({x + 0.1, 0}));
        }
        QCOMPARE(marshal.waypoint(), 75);
    }

    void lapsSplitsAndTheFinishAreTimed() {
        Marshal marshal(routeThrough(square()));
        marshal.walk(lap());
        QCOMPARE(marshal.racer().splitCount, 3);
        QVERIFY(!marshal.racer().finished);
        marshal.walk(lap());
        QVERIFY(marshal.racer().finished);
        // The marshal carries a car at just under a unit to a tick.
        COMPARE_NEAR(marshal.racer().lapSeconds(1) * ticksPerSecond, 2000, 8);
        COMPARE_NEAR(marshal.racer().splitTicks[3] - marshal.racer().splitTicks[2], 2000.0 / 3, 4);
    }

    void reversingAndRockingOnTheLineGainNothing() {
        Marshal marshal(routeThrough(square()));
        marshal.walk({{10, 0}, {-10, 0}, {10, 0}, {-10, 0}, {10, 0}});
        QCOMPARE(marshal.racer().splitCount, 0);
        marshal.walk({{-200, 0}, {-200, 400}, {400, 400}, {400, 0}, {-10, 0}, {10, 0}});
        QCOMPARE(marshal.passed(), -6);
        marshal.walk(lap());
        QCOMPARE(marshal.racer().splitCount, 0);
        marshal.walk(lap());
        marshal.walk({{-10, 0}, {10, 0}, {-10, 0}, {10, 0}});
        QCOMPARE(marshal.racer().lapsDone(), 1);
    }

    void aSkippedGateHoldsTheLapUntilItIsPassed() {
        Marshal marshal(routeThrough(square()));
        marshal.walk({{300, 0}, {300, 400}, {-200, 400}, {-200, 0}, {10, 0}});
        QCOMPARE(marshal.racer().lapsDone(), 0);
        QVERIFY(isOffRoute(*marshal.level.route, marshal.racer().progress, at({-200, 400})));
        marshal.walk(lap());
        QCOMPARE(marshal.racer().lapsDone(), 1);
    }

    void gatesCountAtTheVergeInTheAirAndInABeamButNotFromABridge() {
        const auto counts = [](double aside, double height, bool grounded, double beamWeight) {
            Marshal marshal(routeThrough(square()));
            marshal.walk({{100, 0}});
            marshal.state.slots[0].car.wheels.fill({.grounded = grounded});
            marshal.state.slots[0].car.ride.weight = beamWeight;
            marshal.walk({{150, aside}, {260, aside}}, 0, height);
            return marshal.waypoint() == 1;
        };
        QVERIFY(counts(34, rideHeight + 1, true, 0));
        QVERIFY(counts(0, 45, false, 0));
        QVERIFY(counts(10, 30, false, 1));
        QVERIFY(!counts(45, rideHeight, true, 0));
        QVERIFY(!counts(0, levelHeight + rideHeight, true, 0));
        QVERIFY(!counts(0, rideHeight - levelHeight, true, 0));
    }

    void armsAreRankedByDistanceRemainingWhateverTheIds() {
        for (int salt = 0; salt < 5; ++salt) {
            const auto rename = [&](const std::string& id) { return std::to_string(scramble(id[0] * 7 + salt)); };
            Marshal marshal(forked(rename), 2);
            marshal.walk({{0, 0}, {160, 0}}, 0);
            marshal.walk({{0, 0}, {150, 200}, {165, 180}}, 1);
            QCOMPARE(marshal.racer(0).place, 1);
            marshal.walk({{240, 80}}, 1);
            QVERIFY(marshal.racer(1).progress.current().passed < marshal.racer(0).progress.current().passed);
            QCOMPARE(marshal.racer(1).place, 1);
            marshal.walk({{410, 0}}, 0);
            marshal.walk({{300, 0}, {500, 0}}, 1);
            QVERIFY(marshal.state.finished());
            QCOMPARE(marshal.racer(0).place, 1);
        }
    }

    void huggingTheBranchSideOfAJunctionIsStillStraightOn() {
        const Track track = roadTrack({{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}}, {{7, 2}, {7, 6}}});
        Marshal marshal(track);
        const Vec3 end = Cell{9, 2}.centre() + Vec3{-20, 0, 20} - origin;
        marshal.walk({{end.x - 250, end.z}, {end.x, end.z}});
        QVERIFY(marshal.level.route->distanceToEdge(marshal.racer().progress.current().edge, origin + end) < 23);
    }

    void everyOrderOfFourRacersIsRankedRight() {
        std::array order{1, 2, 3, 4};
        do {
            Marshal marshal(routeThrough(square()), 4);
            for (int index = 0; index < 4; ++index) {
                marshal.walk({{400 - 70 * order[index], 0}}, index);
            }
            QVERIFY(std::ranges::equal(marshal.state.racers(), order, {}, &Racer::place));
        } while (std::ranges::next_permutation(order).found);
    }

    void aFinishInTheSameTickGoesToWhoCrossedFirst() {
        Marshal marshal(routeThrough({{0, 0}, {100, 0}}, RaceMode::Sprint), 2);
        marshal.walk({{99.2, 0}}, 0);
        marshal.walk({{99.8, 9}}, 1);
        marshal.jump(at({100.2, 0}), 0);
        --marshal.state.tick;
        marshal.jump(at({100.8, 9}), 1);
        QVERIFY(marshal.state.finished());
        QCOMPARE(marshal.racer(1).place, 1);
    }

    void drivingTheWrongWayIsSignalledButBackingUpIsNot() {
        ProvingGround ground(baked(loopTrack()).level);
        ground.drive({-1}, 2);
        QVERIFY(!ground.state.slots[0].goingWrongWay());
        ground.place(ground.body().position - up * rideHeight, 270);
        ground.drive({1}, 1.2);
        QVERIFY(ground.state.slots[0].goingWrongWay());
    }

    void aFlippedStuckDrownedOrLostCarRespawns() {
        const Level level = baked(withTile(withTile(loopTrack(), {6, 3}, "water"), {4, 3}, "office")).level;
        const std::vector<std::function<void(ProvingGround&)>> mishaps{
            [](ProvingGround& ground) { ground.body().orientation *= Quat{0, 0, 0, 1}; },
            [](ProvingGround& ground) { ground.place(Cell{4, 2}.centre() + Vec3{0, 0, 25}, 0); },
            [](ProvingGround& ground) { ground.place(Cell{6, 2}.centre(), 0); },
            [](ProvingGround& ground) { ground.place(Cell{0, 4}.centre(), 270); },
        };
        for (const auto& mishap : mishaps) {
            ProvingGround ground(level);
            mishap(ground);
            for (int tick = 0; tick < 8 * ticksPerSecond && ground.respawns() == 0; ++tick) {
                ground.drive({1}, stepSeconds);
            }
            QCOMPARE(ground.respawns(), 1);
            QVERIFY(level.route->distanceToEdge(ground.state.slots[0].progress.current().edge, ground.body().position) <
                    4);
        }
    }

    void respawningOverAndOverGainsNoGround() {
        ProvingGround ground(baked(loopTrack()).level);
        ground.drive({.respawn = true}, 30);
        QVERIFY(ground.respawns() > 20 && ground.state.slots[0].progress.current().passed <= 0);
    }

    void fromEveryRespawnPointTheSlowestDriverGetsOn() {
        // One tile is not enough for this car to clear a river.
        constexpr CarSpec weakCar{.acceleration = 14};
        for (const char* name : {"riverside", "two-ways", "slingshot", "highline", "orbit"}) {
            const Level level = sample(name).level;
            for (int edge = 0; edge < std::ssize(level.route->edges); ++edge) {
                RaceState state =
                    startRace(level, {.racers = 1, .entrants = {{{.skill = Skill::Novice, .car = weakCar}}}});
                Racer& racer = state.slots[0];
                racer.progress = progressAt(*level.route, {edge}, {});
                respawn(level, 0, state);
                while (racer.progress.current().passed < 4 && !racer.finished && state.tick < 40 * ticksPerSecond) {
                    step(level, {}, state);
                }
                QVERIFY2(racer.respawns == 1 && state.tick < 40 * ticksPerSecond,
                         fmt::format("{}, edge {}", name, edge).c_str());
            }
        }
    }
};

CHICANE_TEST(core_race_rules_test, RaceRulesTest, QCoreApplication)
#include "race_rules_test.moc"
