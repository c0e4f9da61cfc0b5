#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/objects/stamp.h"
#include "core/edits/route/route_reversal.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr Vec3 middle{1000, 0, 1000};

template <typename... Object>
Track with(Track track, const Object&... objects) {
    ((track = must(putObject(track, objects))), ...);
    return track;
}

/// An arc road so wide that there is tarmac all round the middle.
template <typename... Object>
Level tarmacWith(const Object&... objects) {
    const ArcRoad apron{
        .id = "apron",
        .points = {{{{middle - Vec3{0, 0, 600}, {0, 0, 1}}}, 300}, {{{middle + Vec3{0, 0, 900}, {0, 0, 1}}}, 300}}};
    return baked(with({}, apron, objects...)).level;
}

Beam straightBeam(const Vec3& from, double length, double speed) {
    return {.id = "beam", .points = {{{from, {0, 0, speed}}}, {{from + Vec3{0, 0, length}, {0, 0, speed}}}}};
}

Prop propAt(const std::string& model, const Vec3& position, PropBody body, double scale = 1) {
    return {fmt::format("{}{}", position.x, position.z), {"city", model}, position, 0, scale, body};
}

/// Two separate roads, which a teleporter each way makes a circuit of.
Track twoIslands() {
    Track track = roadTrack({{{2, 2}, {12, 2}}, {{20, 4}, {20, 10}, {26, 10}}});
    track.race = {RaceMode::Circuit, 2};
    must(removeMarkers(track, *city(), MarkerKind::Finish));
    return with(track, Teleporter{"there", {{{Cell{11, 2}.centre(), 90}, {Cell{20, 5}.centre(), 0}}}},
                Teleporter{"back", {{{Cell{25, 10}.centre(), 90}, {Cell{3, 2}.centre(), 90}}}});
}

int teleportsIn(const Route& route) {
    return static_cast<int>(std::ranges::count(route.edges, EdgeKind::Teleport, &RouteEdge::kind));
}

} // namespace

class DevicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFieldThrowsACarBackAtItsStrengthFromAnySpeed() {
        for (const double speed : {20.0, 90.0, 600.0}) {
            for (const double strength : {30.0, 120.0}) {
                ProvingGround ground(
                    tarmacWith(ForceField{.id = "f", .position = middle, .headingDegrees = 180, .strength = strength}));
                ground.place(middle - Vec3{0, 0, 20}, 0, speed);
                double fastestBack = 0;
                double furthest = -infinity;
                ground.drive({}, 1, [&] {
                    fastestBack = std::max(fastestBack, -ground.body().velocity.z);
                    furthest = std::max(furthest, ground.body().position.z);
                });
                COMPARE_NEAR(fastestBack, strength, 1e-6);
                QVERIFY(furthest <= middle.z);
            }
        }
    }

    void aOneWayFieldLetsCarsThroughFromBehind() {
        const auto speedAfter = [](bool twoWay, double offset) {
            ProvingGround ground(tarmacWith(ForceField{.id = "f", .position = middle, .twoWay = twoWay}));
            ground.place(middle + Vec3{offset, 0, -20}, 0, 40);
            ground.drive({}, 1);
            return ground.body().velocity.z;
        };
        COMPARE_NEAR(speedAfter(false, 0), 35, 0.5);
        QVERIFY(speedAfter(true, 0) < -50);
        COMPARE_NEAR(speedAfter(true, 30), 35, 0.5);
    }

    void aGlancingBlowTurnsTheCarWithItsCourse() {
        ProvingGround ground(
            tarmacWith(ForceField{.id = "f", .position = middle, .headingDegrees = 90, .width = 200, .strength = 40}));
        ground.place(middle + Vec3{20, 0, -40}, -20, 80);
        ground.drive({}, 1);
        QVERIFY(ground.body().velocity.x > 30 && ground.car().forwardSpeed() > 0.99 * ground.speed());
    }

    void aFieldThrowsACarIntoABeamAndOutOfIt() {
        const ForceField pad{.id = "in", .position = middle, .leanDegrees = 90, .strength = 50};
        const Beam overhead = straightBeam(middle + Vec3{0, 30, -10}, 700, 100);
        const ForceField deflector{
            .id = "out", .position = middle + Vec3{0, 15, 400}, .headingDegrees = 135, .height = 30};
        ProvingGround ground(tarmacWith(pad, overhead, deflector));
        ground.place(middle - Vec3{0, 0, 40}, 0, 50);
        ground.drive({}, 3.5);
        QVERIFY(ground.car().ride.held() && ground.body().position.y > 18);
        COMPARE_NEAR(ground.body().velocity.z, 100, 5);
        ground.drive({}, 3.5);
        QVERIFY(!ground.car().ride.held() && ground.car().grounded() && ground.body().position.x > middle.x + 30);
    }

    void aTeleporterKeepsSpeedAndTurnsTheVelocity() {
        const Vec3 far = middle + Vec3{60, 0, 500};
        for (const double speed : {15.0, 600.0}) {
            ProvingGround ground(tarmacWith(Teleporter{"t", {{{middle, 0}, {far, 120}}}}));
            ground.place(middle + Vec3{8, 0, -8}, 10, speed);
            Body before;
            for (int tick = 0; tick < 200 && ground.body().position.z < middle.z + 100; ++tick) {
                before = ground.body();
                ground.drive({}, stepSeconds);
            }
            COMPARE_NEAR(ground.speed(), glm::length(before.velocity), 0.1);
            COMPARE_NEAR(headingDegrees(ground.body().velocity), 130, 0.01);
            COMPARE_NEAR(headingDegrees(ground.body().forward()), 130, 0.01);
            COMPARE_NEAR(Placement::facing(far, 120).toLocal(ground.body().position).x, 9.4, 1);
        }
    }

    void onlyATwoWayTeleporterLeadsBack() {
        for (const bool twoWay : {false, true}) {
            const Vec3 far = middle + Vec3{0, 0, 500};
            ProvingGround ground(
                tarmacWith(Teleporter{.id = "t", .gates = {{{middle, 0}, {far, 0}}}, .twoWay = twoWay}));
            ground.place(far + Vec3{0, 0, 20}, 180, 45);
            ground.drive({}, 1);
            COMPARE_NEAR(ground.body().position.z, (twoWay ? middle : far).z - 22.5, 1);
        }
    }

    void theRouteLeadsThroughTeleportersAndRankingStaysRight() {
        const Baked islands = baked(twoIslands());
        const Route& route = *islands.level.route;
        QCOMPARE(allRules(islands.track), "");
        QVERIFY(route.closed);
        QCOMPARE(teleportsIn(route), 2);
        COMPARE_NEAR(route.length, 17 * 68 + 52, 2);

        RaceSetup setup;
        setup.entrants[0].skill = Skill::Novice;
        RaceState state = startRace(islands.level, setup);
        const auto reached = [&](const Racer& racer) {
            return racer.progress.current().lap * route.length - remainingInLap(route, racer.progress);
        };
        while (!state.finished() && state.tick < 20'000) {
            const RaceState before = state;
            step(islands.level, {}, state);
            for (int index = 0; index < maxRacers; ++index) {
                const Racer& racer = state.slots[index];
                QVERIFY(std::abs(reached(racer) - reached(before.slots[index])) < 16 && !racer.goingWrongWay());
                QVERIFY(!isOffRoute(route, racer.progress, racer.car.body.position));
            }
        }
        QVERIFY(state.finished());
        QCOMPARE(totalRespawns(state), 0);
        QCOMPARE(state.slots[0].place, 4);
    }

    void goingBackThroughOrRoundATeleporterGainsNothing() {
        Track track = twoIslands();
        track = must(
            changeEach<Teleporter>(track, selectionOfAll(track).objects, [](Teleporter& pair) { pair.twoWay = true; }));
        ProvingGround ground(baked(track).level);
        const Route& route = *ground.level.route;
        const Progress& progress = ground.state.slots[0].progress;
        const auto startAt = [&](const Vec3& place) {
            ground.place(place, 90, 40);
            ground.state.slots[0].progress = startingProgress(route, ground.body().position);
            return progress.current();
        };
        const RouteCursor before = startAt(Cell{11, 2}.centre() - Vec3{15, 0, 0});
        ground.drive({}, 0.7);
        QCOMPARE(progress.current().passed, before.passed + 2);
        ground.body().velocity *= -1;
        ground.drive({}, 0.8);
        QVERIFY(ground.body().position.z < 200 && progress.current().edge == before.edge &&
                progress.current().passed == before.passed);

        // Past the gate on the outside, then dropped at the far end.
        startAt(Cell{11, 2}.centre() + Vec3{-10, 1, -29});
        ground.drive({}, 0.5);
        ground.place(Cell{20, 5}.centre() - Vec3{0, 0, 10}, 0, 60);
        ground.drive({}, 2);
        QVERIFY(progress.current().passed <= before.passed + 1 && isOffRoute(route, progress, ground.body().position));
    }

    void editedAndReversedRoutesKeepTheirTeleporters() {
        const Baked islands = baked(twoIslands());
        Random random(1);
        for (const Track& track : {must(makeRouteEditable(islands.track, *islands.level.route, random)),
                                   must(reverseRoute(islands, random))}) {
            const Level level = baked(track).level;
            QCOMPARE(allRules(track), "");
            QCOMPARE(teleportsIn(*level.route), 2);
            const RaceState state = raceOn(level);
            QVERIFY(state.finished() && totalRespawns(state) == 0);
        }
    }

    void devicesThatSpoilTheRouteAreProblems() {
        const Vec3 road = Cell{7, 2}.centre();
        QCOMPARE(allRules(with(loopTrack(), ForceField{"f", road, 90})), "");
        QCOMPARE(allRules(with(loopTrack(), ForceField{"f", road, 270})), "route-into-force-field");
        const Teleporter astray{"t", {{{road, 90}, {Cell{5, 4}.centre(), 0}}}};
        QCOMPARE(allRules(with(loopTrack(), astray)), "route-past-teleporter");
        QCOMPARE(allRules(withTile(with(loopTrack(), astray), {5, 4}, "office")),
                 "route-past-teleporter blocked-teleporter");
    }

    void aCarRidesAHelixAndALoopToTheEnd() {
        const Beam lead = straightBeam(middle + up * beamRideHeight, 60, 70);
        const auto helix = [](const Beam& beam) { return must(withHelixTurn(beam, true)); };
        for (const Beam& beam : {helix(helix(helix(lead))), must(withHelixTurn(lead, false)), must(withLoop(lead))}) {
            for (const auto& [offset, degrees, speed] :
                 {std::array{0.0, 0.0, 20.0}, {3.0, -6.0, 60.0}, {-4.0, 3.0, 95.0}}) {
                ProvingGround ground(tarmacWith(beam));
                ground.place(middle + Vec3{offset, 0, 2}, degrees, speed);
                const double end = static_cast<double>(beam.points.size()) - 1.02;
                for (int tick = 0; tick < 4000 && ground.car().ride.place < end; ++tick) {
                    ground.drive({1}, stepSeconds);
                    QVERIFY2(ground.car().ride.held(),
                             fmt::format("fell at tick {} of entry {}, with {} points, at {} {} {}", tick, offset,
                                         beam.points.size(), ground.body().position.x, ground.body().position.y,
                                         ground.body().position.z)
                                 .c_str());
                }
                COMPARE_NEAR(ground.body().position, beam.points.back().position, 9);
                QVERIFY2(ground.body().upward().y > 0.95 && ground.car().forwardSpeed() > 60,
                         fmt::format("{} {}", ground.body().upward().y, ground.car().forwardSpeed()).c_str());
            }
        }
    }

    void driversTakeAHelixFromOneRoadToAnother() {
        // The road on the ground ends where the helix begins, and the rest of the way is two levels up.
        Track track = roadTrack({{{5, 2}, {5, 8}}, {{5, 9, 2}, {5, 14, 2}}});
        must(removeMarkers(track, *city(), MarkerKind::Finish));
        track = withTile(track, {5, 14, 2}, "finish");
        track = withTile(withTile(track, {5, 9, 2}, "straight"), {5, 8}, "straight");
        Beam beam = must(withHelixTurn(straightBeam(Cell{5, 7}.centre() + up * beamRideHeight, 40, 70), true));
        beam.points.push_back({{Cell{5, 10, 2}.centre() + up * beamRideHeight, {0, 0, 70}}});
        beam.radius = 16;
        const Baked climb = baked(with(track, beam));
        QCOMPARE(errorRules(climb.track), "");
        COMPARE_NEAR(climb.level.route->waypoints[climb.level.route->finish].position.y, 2 * levelHeight, 1e-9);
        const RaceState state = raceOn(climb.level);
        QVERIFY(state.finished());
        QCOMPARE(totalRespawns(state), 0);
    }

    void aPropsColliderIsOptionalAndScales() {
        const auto stopOf = [](PropBody body, double scale) {
            ProvingGround ground(tarmacWith(propAt("crate", middle, body, scale)));
            ground.place(middle - Vec3{0, 0, 40}, 0, 60);
            ground.drive({}, 1.5);
            return ground.body().position.z + chassisHalfSize.z - middle.z;
        };
        COMPARE_NEAR(stopOf(PropBody::Solid, 1), -3.5, 0.3);
        COMPARE_NEAR(stopOf(PropBody::Solid, 3), -10.5, 0.3);
        QVERIFY(stopOf(PropBody::Scenery, 1) > 45);
    }

    void driversSteerRoundASolidProp() {
        const Level level =
            baked(with(loopTrack(), propAt("crate", Cell{5, 6}.centre() + Vec3{9, 0, 2}, PropBody::Solid, 2))).level;
        const RaceState state = raceOn(level, {.racers = 1});
        QVERIFY(state.finished() && state.slots[0].lapSeconds(1) <
                                        1.1 * raceOn(baked(loopTrack()).level, {.racers = 1}).slots[0].lapSeconds(1));
    }

    void loosePropsTumbleAndLieAsTheirShapesLetThem() {
        std::map<std::string, int> fallen;
        for (const std::string model : {"cone", "crate", "barrel"}) {
            for (const double speed : {25.0, 40.0, 55.0, 70.0}) {
                ProvingGround ground(tarmacWith(propAt(model, middle, PropBody::Loose)));
                const LooseState& loose = ground.state.loose[0];
                ground.place(middle - Vec3{1, 0, 20}, 0, speed);
                ground.drive({}, 0.9);
                ground.place(middle - Vec3{0, 0, 300}, 0, 0);
                ground.drive({}, 25);
                QVERIFY2(loose.resting, fmt::format("{} at {}", model, speed).c_str());
                fallen[model] += loose.body.upward().y < 0.7 ? 1 : 0;
                const auto isDown = [&](const Vec3& corner) {
                    return (loose.body.position + loose.body.orientation * corner).y < 0.25;
                };
                QVERIFY2(std::ranges::count_if(ground.level.loose[0].hull, isDown) >= 3, model.c_str());
            }
        }
        QVERIFY(fallen["cone"] >= 2 && fallen["crate"] >= 1 && fallen["barrel"] >= 1);
    }

    void carsKnockLoosePropsWhichComeToRest() {
        for (const char* model : {"ball", "cone"}) {
            ProvingGround ground(tarmacWith(propAt(model, middle, PropBody::Loose)));
            const LooseState& loose = ground.state.loose[0];
            ground.place(middle - Vec3{0, 0, 60}, 0, 0);
            ground.drive({}, 1);
            QVERIFY(loose.resting && flatDistance(loose.body.position, middle) == 0);
            ground.place(middle - Vec3{0, 0, 20}, 0, 40);
            ground.drive({}, 0.6);
            QVERIFY(loose.body.velocity.z > 40 && ground.speed() > 33 && ground.speed() < 37);
            ground.place(middle - Vec3{0, 0, 60}, 0, 0);
            ground.drive({}, 25);
            QVERIFY(loose.resting && loose.body.position.z > middle.z + 30);
            const LooseBody& shape = ground.level.loose[0];
            double lowest = shape.rolls ? -shape.radius : infinity;
            for (const Vec3& corner : shape.hull) {
                lowest = std::min(lowest, (loose.body.orientation * corner).y);
            }
            COMPARE_NEAR(loose.body.position.y + lowest, 0, 0.1);
        }
    }

    void beamsFieldsAndTeleportersCarryLooseProps() {
        const Beam beam = straightBeam(middle + Vec3{0, 6, -5}, 150, 80);
        const Teleporter gates{"t", {{{middle + Vec3{0, 0, 200}, 0}, {middle + Vec3{-100, 0, 500}, 90}}}};
        const ForceField field{.id = "f", .position = middle + Vec3{0, 0, 500}, .headingDegrees = 270, .strength = 25};
        ProvingGround ground(tarmacWith(propAt("ball", middle, PropBody::Loose), beam, gates, field));
        ground.place(middle - Vec3{0, 0, 100}, 0);
        const Body& ball = ground.state.loose[0].body;
        ground.drive({}, 2);
        COMPARE_NEAR(ball.velocity.z, 80, 5);
        ground.drive({}, 3);
        COMPARE_NEAR(ball.position.z, middle.z + 500, 0.01);
        COMPARE_NEAR(ball.velocity.x, -23, 2.5);
    }

    void aLoosePropStaysInsideWallsAndReturnsFromWater() {
        const Wall ring =
            asRing(Wall{.id = "w", .height = 200, .thickness = 0.5}, middle, middle + Vec3{60, 0, 0}, true);
        ProvingGround ground(tarmacWith(propAt("cone", middle, PropBody::Loose, 0.25),
                                        propAt("ball", middle + Vec3{10, 0, 0}, PropBody::Loose), ring));
        ground.place(middle - Vec3{0, 0, 200}, 0);
        Random random(3);
        for (int kick = 0; kick < 60; ++kick) {
            LooseState& loose = ground.state.loose[kick % 2];
            loose.body.velocity = headingVector(random.between(0, 360)) * 600.0;
            loose.resting = false;
            ground.drive({}, 0.4);
            QVERIFY(flatDistance(loose.body.position, middle) < 60 && loose.body.position.y > 0);
        }

        const Vec3 bank = Cell{5, 5}.centre();
        ProvingGround lake(baked(withTile(with({}, propAt("ball", bank, PropBody::Loose)), {6, 5}, "water")).level);
        lake.place(middle, 0);
        lake.state.loose[0].body.velocity.x = 30;
        double furthest = 0;
        lake.drive({}, 4, [&] { furthest = std::max(furthest, lake.state.loose[0].body.position.x - bank.x); });
        QVERIFY(furthest > 34 && flatDistance(lake.state.loose[0].body.position, bank) == 0);
    }

    void missingAndTooManyLoosePropsAreErrors() {
        QCOMPARE(errorRules(with(loopTrack(), propAt("piano", middle, PropBody::Solid))), "missing-prop");
        Track track = loopTrack();
        for (std::size_t count = 0; count <= maxLooseBodies; ++count) {
            QCOMPARE(errorRules(track), "");
            track = with(track, propAt("ball", middle + Vec3{20 * count, 0, 0}, PropBody::Loose));
        }
        QCOMPARE(errorRules(track), "too-many-loose-props");
        QCOMPARE(baked(track).level.loose.size(), maxLooseBodies);
    }

    void aStampOfPropsBringsTheirSet() {
        const Track track = with({}, propAt("ball", middle, PropBody::Loose));
        Random random(1);
        const Track pasted = must(paste({.tileSets = {{"city", "mine.tileset"}}}, {},
                                        stampOf(track, {}, selectionOfAll(track)), middle, random))
                                 .track;
        QCOMPARE(pasted.tileSets.at(pasted.props.begin()->model.set), "builtin:city");
    }

    void theNewSamplesAreCleanAndFourDriversFinishWithNoRespawn() {
        for (const char* name : {"highline", "orbit"}) {
            const Baked track = sample(name);
            QCOMPARE(allRules(track.track), "");
            const Level packed = *readLevel(writeLevel(track.level)).level;
            for (const Skill skill : {Skill::Novice, Skill::Club, Skill::Ace}) {
                RaceSetup setup;
                setup.entrants.fill({.skill = skill});
                const RaceState state = raceOn(track.level, setup);
                QVERIFY(state.finished());
                QCOMPARE(totalRespawns(state), 0);
                QVERIFY(skill != Skill::Ace || stateHash(raceOn(packed, setup)) == stateHash(state));
            }
        }
    }
};

CHICANE_TEST(core_devices_test, DevicesTest, QCoreApplication)
#include "devices_test.moc"
