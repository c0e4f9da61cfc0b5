#include "core/analysis/lab/lab.h"
#include "core/analysis/verdict.h"
#include "core/edits/roads/track_styles.h"
#include "core/simulation/driver.h"
#include "core/simulation/respawn.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"
#include "tests/support/proving_ground.h"
#include "tests/support/stunts.h"

#include <QJsonArray>

using namespace chicane;
using namespace chicane::test;

namespace {

/// The top speed is so low that it must live on what it brings.
Track withWeakCar(Track track) {
    track.car.spec.topSpeed = 45;
    return track;
}

/// With no help from the lab: a car comes along the road at a held speed up to the entry, and then has the throttle
/// flat. It gets round if it passes the gates beyond the loop with no respawn, and has not been a quarter of a second
/// in the air.
bool getsRound(const Level& level, const lab::StuntCourse& course, double speed) {
    const Route& route = *level.route;
    const Placement entry = course.stations.front().placement();
    const LinePoint& start =
        route.line[route.edges[route.nearestEdge(entry.position - unitOr(flat(entry.forward), up) * 60.0)].from];
    RaceState state = lab::loneCarAt(level, level.car, carOnStunt(start.placement()), speed);
    Racer& racer = state.slots[0];
    racer.progress = startingProgress(route, start.position);
    const double beyond = route.waypoints[route.edges[route.nearestEdge(course.stations.back().position)].to].remaining;
    for (bool hasEntered = false;
         state.tick < 60 * ticksPerSecond && racer.respawns == 0 && racer.noticed.airTicks <= ticksPerSecond / 4;) {
        hasEntered = hasEntered || entry.toLocal(racer.car.body.position).z >= 0;
        if (!hasEntered) {
            racer.car.body.velocity = unitOr(racer.car.body.velocity, entry.forward) * speed;
        } else if (racer.car.grounded() && racer.car.forwardSpeed() < -2) {
            return false;
        }
        step(level, {Input{1, driveByComputer(level, state, 0).steer}}, state);
        if (remainingInLap(route, racer.progress) < beyond) {
            return true;
        }
    }
    return false;
}

lab::Findings findingsOf(const Track& track) {
    Task task;
    return must(lab::analyse(baked(track), task));
}

} // namespace

class StuntDrivingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSlowCarFallsAndIsPutBackWithARunUp() {
        ProvingGround ground(baked(plainLoopTrack(55)).level);
        ground.place({1700, 0, 1200}, 90, 88);
        ground.state.slots[0].progress = startingProgress(*ground.level.route, ground.body().position);
        bool hasFallen = false;
        ground.drive({}, 9, [&] {
            hasFallen = hasFallen ||
                        (ground.body().upward().y < 0 && !ground.car().grounded() && ground.body().velocity.y < -20);
        });
        QVERIFY(hasFallen);
        QCOMPARE(ground.respawns(), 1);
        QVERIFY(ground.body().position.x < 1790 && ground.body().upward().y > 0.99);
    }

    void magneticRoadHoldsAtAnySpeed() {
        for (const auto& [style, isHeld] : {std::pair("magnetic", true), {"", false}}) {
            ProvingGround ground(baked(twistTrack(style)).level);
            ground.car() = carOnStunt({{2000, 50, 1200}, {1, 0, 0}, -up});
            ground.state.slots[0].progress = startingProgress(*ground.level.route, ground.body().position);
            ground.drive({}, 6);
            QCOMPARE(glm::distance(ground.body().position, {2000, 50 - rideHeight, 1200}) < 0.2, isHeld);
            QCOMPARE(ground.respawns() == 0, isHeld);
            QVERIFY(!ground.state.slots[0].goingWrongWay());
            // It is put back the way up that the road is, but only where it can stay.
            ground.drive({.respawn = true}, 0.5);
            QCOMPARE(ground.body().upward().y < -0.99, isHeld);
        }
        cleanRaceHash(baked(withWeakCar(plainLoopTrack(120, "magnetic"))).level);
        Track fast = twistTrack("magnetic");
        fast.car.spec = specOf(CarPreset::Formula);
        cleanRaceHash(baked(fast).level);
    }

    void aPipeIsDrivenAllRound() {
        for (const StuntPiece piece : {StuntPiece::Pipe, StuntPiece::OuterPipe}) {
            const Track track = withPiece(longOval(), {piece, {50, 1100}});
            const Baked bake = baked(track);
            ProvingGround ground(bake.level);
            const std::span stations = bake.arcs.front()->stationsOf(bake.arcs.front()->stunts.front());
            const ArcStation& mouth =
                *std::ranges::find(stations, 360.0, [](const ArcStation& each) { return std::abs(each.curlDegrees); });
            ground.car() = carOnStunt(mouth.placement().toWorld(Placement::facing({}, 35)));
            ground.body().velocity = ground.body().forward() * 90.0;
            ground.state.slots[0].progress = startingProgress(*ground.level.route, mouth.position);
            double lowestUp = 1;
            ground.drive(
                {1}, 4, [&] { lowestUp = std::min(lowestUp, ground.car().grounded() ? ground.body().upward().y : 1); });
            QVERIFY(lowestUp < -0.95 && ground.car().grounded() && ground.respawns() == 0);
            // The gates count on its ceiling too.
            QVERIFY(ground.level.route->distanceToEdge(ground.state.slots[0].progress.current().edge,
                                                       ground.body().position) < 60);
        }
    }

    void theLabsLeastSpeedIsWhatDrivingShows() {
        std::vector<Track> tracks{plainLoopTrack(50), plainLoopTrack(75), plainLoopTrack(100)};
        for (const double height : {110, 130, 150, 170, 200}) {
            tracks.push_back(withPiece(longOval(), {StuntPiece::Loop, {height, 120}, height > 160}));
        }
        for (const auto& [preset, height] : {std::pair(CarPreset::Hatch, 120.0), {CarPreset::Muscle, 360.0}}) {
            tracks.push_back(withPiece(longOval(), {StuntPiece::Loop, {height, 120}}));
            tracks.back().car.spec = specOf(preset);
        }
        for (const Track& track : tracks) {
            const Baked bake = baked(track);
            const lab::StuntCourse course = lab::stuntsOnRoute(bake).at(0);
            const double least = lab::studyStunt(bake.level, course, {}, {}).leastSpeed.value();
            const std::string which = fmt::format("loop {} at {}", &track - tracks.data(), least);
            QVERIFY2(least > 15 && getsRound(bake.level, course, 1.05 * least), which.c_str());
            QVERIFY2(!getsRound(bake.level, course, 0.95 * least), which.c_str());
        }
    }

    void aLoopThatIsTooLargeHasThreeQuickFixes() {
        const Track track = withPiece(longOval(), {StuntPiece::Loop, {260, 160}});
        const lab::Findings findings = findingsOf(track);
        const lab::StuntStudy& loop = findings.stunts.at(0);
        QVERIFY(loop.arrivalSpeed.value() < loop.leastSpeed.value());
        const auto problem = std::ranges::find(findings.problems, "failed-stunt", &Problem::rule);
        QVERIFY(problem != findings.problems.end());
        QCOMPARE(problem->otherFixes.size(), 2U);
        for (const QuickFix& fix : {problem->fix, problem->otherFixes[0], problem->otherFixes[1]}) {
            Random random(1);
            const Track fixed = must(applyQuickFix(baked(track), *problem, fix, random));
            QVERIFY2(totalRespawns(raceOn(baked(fixed).level, {.racers = 1})) == 0, fix.label.c_str());
        }
    }

    void theLabShowsWhereWheelsLift() {
        const Baked bake = baked(plainLoopTrack(75));
        const lab::StuntCourse course = lab::stuntsOnRoute(bake).at(0);
        const double least = lab::studyStunt(bake.level, course, {}, {}).leastSpeed.value();
        QVERIFY(lab::driveStunt(bake.level, course, least).lifts.at(0).front().y > 100);
        const lab::StuntRun fast = lab::driveStunt(bake.level, course, 92);
        QVERIFY(fast.lifts.empty());
        // More than its speed at the entry gives, since the engine helps it up and nothing slows it on the way down.
        QVERIFY(fast.peakLoad > 1 + squared(92) / 75 / gravity && fast.peakLoad < 9);
    }

    void aJumpNeedsTheSpeedOfItsFlight() {
        const lab::StuntStudy jump = findingsOf(withPiece(longOval(), {StuntPiece::Jump, {24, 80}})).stunts.at(0);
        // That of a stone, which has no wheels to catch the landing with.
        const double ballistic = std::sqrt(gravity * 80 * (1 + 0.25 * 0.25) / (2 * 0.25));
        QVERIFY(jump.leastSpeed.value() > 0.8 * ballistic && jump.leastSpeed < ballistic &&
                jump.arrivalSpeed > ballistic);
        // Falling into the gap ends in a respawn, as falling off any stunt does.
        ProvingGround ground(baked(withPiece(longOval(), {StuntPiece::Jump, {24, 80}})).level);
        ground.place({1400, 0, 1200}, 90, 0);
        ground.state.slots[0].progress = startingProgress(*ground.level.route, ground.body().position);
        ground.drive({0.5}, 14);
        QVERIFY(ground.respawns() > 0);
    }

    void generatedTracksAreFinishedCleanly() {
        int clean = 0;
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const Track track =
                must(generateTrack(*city(), TrackStyle::Stunt, {.seed = seed, .length = seed % 4 == 0 ? 160 : 60}));
            QCOMPARE(allRules(track), "");
            const RaceState state = raceOn(baked(track).level, {.laps = 1});
            QVERIFY(state.finished());
            clean += totalRespawns(state) == 0 ? 1 : 0;
        }
        QVERIFY(clean >= 11);
    }

    void filesAndPacksCarryIt() {
        const CommandLine shell;
        Track track = withPiece(withPiece(longOval(), StuntPiece::OuterPipe, 2.1), StuntPiece::Loop);
        must(saveTrack(track, shell.at("a.track")));
        QVERIFY(must(loadTrack(shell.at("a.track"))).arcRoads == track.arcRoads);
        shell.json({"convert", "a.track", "a.tmj"});
        shell.json({"convert", "a.tmj", "b.track"});
        QVERIFY(must(loadTrack(shell.at("b.track"))).arcRoads == track.arcRoads);

        const QJsonValue stunts = shell.json({"analyse", "a.track"})["stunts"];
        QCOMPARE(stunts[0]["kind"].toString(), "loop");
        QVERIFY(stunts[0]["minSpeed"].toDouble() > 30 && stunts[0]["arrivalSpeed"].toDouble() > 80 &&
                stunts[0]["peakLoad"].toDouble() > 3);
        QCOMPARE(stunts[1]["kind"].toString(), "pipe");

        const QJsonArray problems =
            shell.json({"export", "a.track", "--target", "all", "-o", "out"})["problems"].toArray();
        const auto loop = std::find_if(problems.begin(), problems.end(),
                                       [](const QJsonValue& problem) { return problem["rule"] == "virtualboy-stunt"; });
        QVERIFY(loop != problems.end());
        VERIFY_CONTAINS(QJsonValue(*loop)["message"].toString().toStdString(), "cannot play this loop");
        COMPARE_NEAR(QJsonValue(*loop)["position"][0].toDouble(), 1500, 30);
        VERIFY_CONTAINS(shell.chicane({"export", "a.track", "--target", "switch", "-o", "out"}).out,
                        "the hold of magnetic road, as at cell");
        for (const char* pack : {"out/a.zip", "out/a.romfs"}) {
            QCOMPARE(shell.json({"race", pack})["stateHash"], shell.json({"race", "a.track"})["stateHash"]);
        }
        const Baked plain = withoutStunts(baked(track));
        QVERIFY(plain.arcs.front()->stunts.empty());
        cleanRaceHash(plain.level);
    }
};

CHICANE_TEST(stunts_stunt_driving_test, StuntDrivingTest, QCoreApplication)
#include "stunt_driving_test.moc"
