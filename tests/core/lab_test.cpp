#include "core/analysis/lab/lab.h"
#include "core/simulation/respawn.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

lab::Findings findingsOf(const Track& track) {
    Task task;
    return must(lab::analyse(baked(track), task));
}

std::string problemsOf(const Track& track) {
    std::string text;
    for (const Problem& problem : findingsOf(track).problems) {
        text += describe(problem) + "\n";
    }
    return text;
}

Problem problemOf(const Track& track, const std::string& rule) {
    const Problems problems = findingsOf(track).problems;
    const auto found = std::ranges::find(problems, rule, &Problem::rule);
    if (found == problems.end()) {
        throw std::runtime_error("no " + rule + " among: " + problemsOf(track));
    }
    return *found;
}

Track fixed(const Track& track, const std::string& rule) {
    Random random(1);
    return must(problemOf(track, rule).fix.edit(baked(track), random));
}

/// A sprint east along row 2 whose start is at cell 8.
Track riverAt(int column) {
    return withTile(roadTrack({{{2, 2}, {14, 2}, {14, 3}, {14, 8}}}), {column, 2}, "river-jump", 1);
}

Track withGates(Track track, const std::vector<Vec3>& places) {
    for (std::size_t index = 0; index < places.size(); ++index) {
        const std::string next = std::to_string((index + 1) % places.size());
        track.waypoints.put({std::to_string(index), places[index], roadWidth, {next}});
    }
    track.race.start = "0";
    return track;
}

/// A loop with a long finger down columns 10 and 12, which has grass between its two sides.
Track hairpinTrack() {
    return roadTrack({{{2, 2}, {16, 2}, {16, 6}, {12, 6}, {12, 16}, {10, 16}, {10, 6}, {2, 6}, {2, 2}}});
}

Vec3 centreOf(int x, int z, int level = 0) {
    return Cell{x, z, level}.centre();
}

/// The whole finger is between two of its gates.
Track sparseHairpin() {
    return withGates(hairpinTrack(),
                     {centreOf(9, 2), centreOf(15, 2), centreOf(16, 4), centreOf(13, 6), centreOf(12, 8),
                      centreOf(10, 8), centreOf(8, 6), centreOf(3, 6), centreOf(2, 4), centreOf(3, 2)});
}

/// Drives its inputs again, and tells whether the car ever does this.
bool happensOn(const Level& level, const lab::Shortcut& shortcut, const std::function<bool(const Car&)>& deed) {
    RaceState state = shortcut.start;
    bool happened = false;
    for (const Input& input : shortcut.inputs) {
        step(level, {input}, state);
        happened = happened || deed(state.slots[0].car);
    }
    return happened && state.slots[0].respawns == 0;
}

/// As a player would: from far back, holding this speed with the pedals. It ends a second after the lip.
struct DrivenJump {
    Body atLip;
    Body inFlight;
    Vec3 landing{0};
    bool madeIt = false;

    DrivenJump(const Level& level, const RampOutline& ramp, double speed) {
        CarSpec spec = level.car;
        spec.topSpeed = 300;
        const Placement start{ramp.placement.toWorld({0, 0, -60}), ramp.placement.forward};
        RaceState state = lab::loneCarAt(level, spec, carOnGround(level, start), speed);
        const Racer& racer = state.slots[0];
        const Body& body = racer.car.body;
        const auto along = [&] { return ramp.placement.toLocal(body.position).z - ramp.length; };
        while (along() < 0) {
            step(level, {Input{std::clamp(2 * (speed - glm::length(body.velocity)), -1.0, 1.0)}}, state);
        }
        atLip = body;
        while (racer.respawns == 0 && (along() < chassisHalfSize.z || !racer.car.grounded())) {
            inFlight = along() < chassisHalfSize.z + 1 ? body : inFlight;
            step(level, {Input{1}}, state);
        }
        landing = body.position;
        bool hasCrashed = false;
        for (int tick = 0; tick < ticksPerSecond / 4; ++tick) {
            const Racer before = racer;
            step(level, {Input{1}}, state);
            hasCrashed = hasCrashed || lab::isCrash(before, racer);
        }
        madeIt = racer.respawns == 0 && !hasCrashed && !lab::isOverGrass(level, landing);
    }
};

} // namespace

class LabTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSamplesAreClean() {
        for (const char* name :
             {"riverside", "two-ways", "slingshot", "highline", "orbit", "paper-chase", "kestrel-park"}) {
            QCOMPARE(name + problemsOf(sample(name).track), name);
        }
    }

    void theLapIsTheOneThatARaceGives() {
        const Level level = sample("riverside").level;
        RaceState state = startRace(level, {.racers = 1, .laps = 1});
        raceToEnd(level, state);
        const lab::Lap lap = lab::driveLap(level, level.car, Task{});
        COMPARE_NEAR(lap.seconds.value(), state.slots[0].lapSeconds(0), 1e-9);
        QVERIFY(lap.brakingPoints.size() >= 2);
    }

    void aJumpWithTooLittleRunUpIsFoundAndFixed() {
        Track track = riverAt(9);
        track.car.spec.acceleration = 8;
        const Problem problem = problemOf(track, "jump-falls-short");
        COMPARE_NEAR(problem.position, Cell(9, 2).centre() - Vec3(38, 0, 0), 1);
        VERIFY_CONTAINS(problem.message, "the track's own car arrives at");
        QCOMPARE(problemsOf(fixed(track, "jump-falls-short")), "");
    }

    void aWallAcrossTheRoadIsFound() {
        Track track = loopTrack();
        const Vec3 middle = Cell{6, 6}.centre();
        track.walls.put(
            {.id = "w", .points = {{{middle - Vec3{0, 0, 68}, {0, 0, 1}}}, {{middle + Vec3{0, 0, 68}, {0, 0, 1}}}}});
        const std::vector<lab::TroubleSpot> spots = findingsOf(track).trouble.spots;
        QCOMPARE(spots.at(0).kind, lab::TroubleKind::Crash);
        QVERIFY(spots[0].share > 0.9);
        COMPARE_NEAR(spots[0].position, middle, 15);
    }

    void aBeamThatThrowsCarsIntoWaterIsFound() {
        Track track = loopTrack();
        for (const Cell& cell : {Cell{11, 2}, Cell{12, 2}, Cell{13, 2}, Cell{14, 2}}) {
            track = withTile(track, cell, "water");
        }
        const Vec3 end = Cell{10, 2}.centre() + up * 30.0;
        track.beams.put(
            {.id = "b", .points = {{{Cell{7, 2}.centre() + up * beamRideHeight, {90, 0, 0}}}, {{end, {90, 0, 0}}}}});
        const Problem problem = problemOf(track, "beam-into-water");
        COMPARE_NEAR(problem.position, end, 15);
        QVERIFY(findingsOf(track).trouble.spots.at(0).kind == lab::TroubleKind::Water);
    }

    void theSpeedAgainstABeamGrowsWithItsLength() {
        const auto speedAgainst = [](int cells) {
            Track track = roadTrack({{{2, 2}, {20, 2}}});
            const Vec3 start = Cell{5, 2}.centre() + up * beamRideHeight;
            track.beams.put(
                {.id = "b", .points = {{{start, {40, 0, 0}}}, {{start + Vec3{cells * cellSize, 0, 0}, {40, 0, 0}}}}});
            const Level level = baked(track).level;
            return lab::studyBeam(level, *level.beams.at(0)).speedAgainst.value();
        };
        // Its drag alone takes grip x length, which is 136 u/s for each cell.
        COMPARE_NEAR(speedAgainst(2) - speedAgainst(1), 150, 30);
    }

    void aHairpinBetweenSparseGatesIsCutProvedAndFixed() {
        const Track track = sparseHairpin();
        const Level level = baked(track).level;
        const lab::Shortcut shortcut = findingsOf(track).shortcuts.at(0);
        QVERIFY(Cell::under(shortcut.from).x == 12 && Cell::under(shortcut.to).x == 10 && shortcut.secondsSaved > 3);

        QVERIFY(happensOn(level, shortcut, [&](const Car& car) { return lab::isOverGrass(level, car.body.position); }));
        QVERIFY(findingsOf(fixed(track, "shortcut")).shortcuts.empty());

        Random random(1);
        const Track walled = must(shortcut.wall.edit(baked(track), random));
        QCOMPARE(walled.walls.size(), 1U);
        QCOMPARE(errorRules(walled), "");
        QCOMPARE(problemsOf(walled), "");
        Track wallAlone = track;
        wallAlone.walls = walled.walls;
        QVERIFY(findingsOf(wallAlone).shortcuts.empty());
    }

    void aBeamThatSkipsRoadIsAShortcut() {
        const Corners road{{2, 2}, {20, 2}, {20, 12}, {2, 12}, {2, 2}};
        Track track = withGates(roadTrack({road}),
                                {centreOf(11, 2), centreOf(13, 2), centreOf(9, 12), centreOf(2, 12), centreOf(2, 2)});
        // The river keeps cars from simply driving across.
        for (int x = 3; x < 20; ++x) {
            track = withTile(track, {x, 7}, "water");
        }
        QVERIFY(findingsOf(track).shortcuts.empty());

        const Vec3 lift = up * beamRideHeight;
        track.beams.put({.id = "b",
                         .grip = 6,
                         .points = {{{centreOf(17, 3) + lift, {0, 0, 80}}},
                                    {{centreOf(17, 7) + 4.0 * lift, {0, 0, 80}}},
                                    {{centreOf(17, 11) + lift, {0, 0, 60}}}}});
        const std::vector<lab::Shortcut> shortcuts = findingsOf(track).shortcuts;
        QCOMPARE(shortcuts.size(), 1U);
        QVERIFY(happensOn(baked(track).level, shortcuts[0], [](const Car& car) { return car.ride.held(); }));
    }

    void aDropOffABridgeIsAShortcut() {
        const Corners road{{2, 8}, {6, 8}, {9, 8, 1}, {16, 8, 1}, {16, 2, 1}, {12, 2, 1}, {12, 5, 0}, {12, 16}};
        // A junction that leads nowhere is the only gap in the deck's barriers.
        const Track bare = withTile(roadTrack({road}), {12, 8, 1}, "junction", 3);
        Track track = withGates(bare, {centreOf(4, 8), centreOf(12, 8, 1), centreOf(12, 14), centreOf(12, 16)});
        track.waypoints.put({"3", centreOf(12, 16)});
        const lab::Shortcut shortcut = findingsOf(track).shortcuts.at(0);
        QVERIFY(shortcut.from.y > levelHeight && shortcut.to.y < levelHeight / 2);
        QVERIFY(happensOn(baked(track).level, shortcut, [](const Car& car) { return !car.grounded(); }));
    }

    void aGateOffTheRoadIsMissed() {
        const Track track = withGates(loopTrack(), {centreOf(5, 2), centreOf(8, 2), centreOf(9, 4), centreOf(8, 6),
                                                    centreOf(6, 7), centreOf(3, 6), centreOf(2, 4), centreOf(3, 2)});
        const std::vector<lab::TroubleSpot> spots = findingsOf(track).trouble.spots;
        QVERIFY(!spots.empty() && spots.back().kind == lab::TroubleKind::MissedGate);
        QCOMPARE(spots.back().position, centreOf(6, 7));
    }

    void eachArmOfAForkIsTimed() {
        const Corners loop{{2, 2}, {16, 2}, {16, 8}, {2, 8}, {2, 2}};
        const std::vector<lab::ForkArm> arms = findingsOf(roadTrack({loop, {{12, 2}, {12, 8}}})).forkArms;
        QCOMPARE(arms.size(), 2U);
        QVERIFY(arms[0].lapSeconds.value() > arms[1].lapSeconds.value() + 3);
    }

    void armsThatAreTimedPiecemealAgreeWithWholeLaps() {
        std::vector<Corners> ladder{{{1, 4}, {44, 4}}};
        for (const int x : {24, 29, 34, 39}) {
            ladder.push_back({{x, 4}, {x, 2}, {x + 3, 2}, {x + 3, 4}});
        }
        const Corners loop{{2, 2}, {16, 2}, {16, 8}, {2, 8}, {2, 2}};
        for (const Track& track : {roadTrack(ladder, 50), roadTrack({loop, {{12, 2}, {12, 8}}}),
                                   must(loadTrack(testFile("routes/nested-fork.track"))),
                                   must(loadTrack(testFile("routes/tile-pit-lane.track")))}) {
            const Level level = baked(track).level;
            const lab::Laps whole = lab::timeLaps(level, Task{});
            const lab::Laps pieced = lab::timeLaps(level, Task{}, 0);
            QCOMPARE(pieced.quickest.seconds.value(), whole.quickest.seconds.value());
            QCOMPARE(std::ssize(pieced.arms), 2 * level.route->forkCount());
            for (std::size_t arm = 0; arm < whole.arms.size(); ++arm) {
                COMPARE_NEAR(pieced.arms[arm].lapSeconds.value(), whole.arms[arm].lapSeconds.value(), 0.1);
            }
        }
    }

    void aPredictedJumpIsTheDrivenOne() {
        const Level level = baked(riverAt(12)).level;
        const RampOutline ramp = lab::rampsOnRoute(level).at(0);
        const DrivenJump driven(level, ramp, 70);
        const lab::Flight flight = lab::flyOff(level, level.car, ramp, glm::length(driven.atLip.velocity));
        COMPARE_NEAR(flight.path.back(), driven.landing, 2);

        const Body& off = driven.inFlight;
        const double drop = off.position.y - flight.path.back().y;
        const double seconds = (off.velocity.y + std::sqrt(squared(off.velocity.y) + 2 * gravity * drop)) / gravity;
        COMPARE_NEAR(flat(flight.path.back()), flat(off.position + off.velocity * seconds), 2);

        const lab::Jump::Speeds speeds = lab::studyJump(level, level.car, ramp, {}).speeds.value();
        QVERIFY2(speeds.least > 20 && speeds.most < 140, fmt::format("{} to {}", speeds.least, speeds.most).c_str());
        QVERIFY(DrivenJump(level, ramp, speeds.least + 1.5).madeIt &&
                !DrivenJump(level, ramp, speeds.least - 1.5).madeIt);
        QVERIFY(DrivenJump(level, ramp, speeds.most - 1.5).madeIt &&
                !DrivenJump(level, ramp, speeds.most + 1.5).madeIt);
    }

    void itGivesWayWhenCancelled() {
        Task task;
        task.cancel();
        QVERIFY(lab::analyse(sample("riverside"), task).error().wasCancelled);
    }

    void aLapFromASnapshotIsTheLapFromTheStart() {
        const Task task;
        std::uint32_t ticksSaved = 0;
        for (const QString name : {"riverside", "two-ways", "orbit", "highline", "fellside"}) {
            Baked track = sample(name);
            lab::LapDriver driver;
            Random random(68);
            for (int edit = 0; edit < 12; ++edit) {
                const std::vector<RouteWaypoint>& gates = track.level.route->waypoints;
                const RouteWaypoint& gate = gates[random.below(gates.size())];
                const Vec3 place = gate.position + rightOf(gate.gateNormal) * random.between(-20, 20);
                const double heading = headingDegrees(gate.gateNormal);
                Track edited = track.track;
                if (edit % 4 == 0) {
                    edited.ramps.put({"ramp", place, heading, 20, 12, 2});
                } else if (edit % 4 == 1) {
                    edited.props.put(
                        {.id = "rock", .model = {"city", "crate"}, .position = place, .body = PropBody::Solid});
                } else if (edit % 4 == 2) {
                    edited.objects.put({"pad", edit % 8 == 2 ? "boost-pad" : "moving-barrier", place, heading});
                } else {
                    const Vec3 velocity = gate.gateNormal * 110.0;
                    edited.beams.put(
                        {.id = "beam",
                         .points = {{{place + up * 6.0, velocity}}, {{place + up * 6.0 + velocity * 0.3, velocity}}}});
                }
                track = bake(edited, track.assets, &track);
                // With forks, the arms are the caller's to choose.
                std::vector<std::int32_t> arms;
                for (const RouteWaypoint& each : track.level.route->waypoints) {
                    arms.push_back(each.edgesOut.empty() ? noIndex : each.edgesOut.front());
                }
                const lab::Lap resumed = driver.drive(track.level, task, arms);
                const lab::Lap whole = lab::driveLap(track.level, track.level.car, task, arms);
                QVERIFY2(resumed.seconds == whole.seconds && resumed.brakingPoints == whole.brakingPoints &&
                             std::ranges::equal(resumed.samples, whole.samples, {}, &lab::Lap::Sample::position,
                                                &lab::Lap::Sample::position),
                         qPrintable(name + ' ' + QString::number(edit)));
                ticksSaved += driver.ticksSaved();
            }
        }
        QVERIFY2(ticksSaved > 60 * ticksPerSecond, qPrintable(QString::number(ticksSaved)));
    }
};

CHICANE_TEST(core_lab_test, LabTest, QCoreApplication)
#include "lab_test.moc"
