#include "core/analysis/verdict.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/tiles/decorate.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_file.h"
#include "core/simulation/race.h"
#include "tests/support/hand_built.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// The middle of the first straight, which runs east from the start at cell 9 to cell 17.
constexpr double straightZ = 170;

Track longLoop() {
    return roadTrack({{{2, 2}, {17, 2}, {17, 8}, {2, 8}, {2, 2}}});
}

/// Across the first straight, between two offsets to the right.
Track withWall(Track track, double x, double left, double right) {
    track.walls.put(
        wallBetween(fmt::format("w{}", track.walls.size()), {x, 0, straightZ + left}, {x, 0, straightZ + right}));
    return track;
}

std::string verdictRules(const Track& track) {
    std::string text;
    for (const Problem& problem : verdictOn(baked(track))) {
        text += (text.empty() ? "" : " ") + problem.rule;
    }
    return text;
}

/// Of a lone driver, over the track's laps. It throws if that does not finish.
int respawnsOn(const Level& level, Skill skill = Skill::Ace, std::uint64_t seed = 0) {
    RaceState state = startRace(level, {.racers = 1, .entrants = {{{.skill = skill}}}, .seed = seed});
    raceToEnd(level, state);
    if (!state.finished()) {
        throw std::runtime_error("it did not finish");
    }
    return state.slots[0].respawns;
}

} // namespace

class FreeSpaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void driversGoThroughAGapAnywhereInAWall() {
        for (const double width : {11.0, 16.0, 23.0}) {
            for (const double middle : {-11.5, -4.0, 0.0, 7.0, 11.5}) {
                for (const double x : {850.0, 858.0, 884.0}) {
                    const Track track =
                        withWall(withWall(longLoop(), x, -70, middle - width / 2), x, middle + width / 2, 70);
                    const std::string which = fmt::format("{} wide at {}, {}: ", width, x, middle);
                    QCOMPARE(which + verdictRules(track), which);
                    QVERIFY2(respawnsOn(baked(track).level) == 0, which.c_str());
                }
            }
        }
    }

    void driversWeaveThroughASlalom() {
        for (const double spacing : {36.0, 50.0, 68.0, 100.0}) {
            Track track = longLoop();
            for (int wall = 0; wall < 4; ++wall) {
                track = wall % 2 == 0 ? withWall(track, 760 + wall * spacing, -70, 0)
                                      : withWall(track, 760 + wall * spacing, 0, 70);
            }
            const std::string which = fmt::format("{} apart: ", spacing);
            QCOMPARE(which + verdictRules(track), which);
            for (const Skill skill : {Skill::Novice, Skill::Ace}) {
                QVERIFY2(respawnsOn(baked(track).level, skill) == 0, which.c_str());
            }
        }
    }

    void aWallThatLeavesOnlyTheVergeIsPassedAndReported() {
        const Track track = withWall(longLoop(), 850, -70, 24);
        QCOMPARE(verdictRules(track), "route-through-wall");
        VERIFY_CONTAINS(check(baked(track)).at(0).message, "The wall from cell 12, 1 makes drivers leave the road");
    }

    void aWallWithNoWayRoundIsNamed() {
        Track track = withWall(longLoop(), 850, -90, 90);
        Wall wall = *track.walls.begin();
        wall.tags.name = "Dam";
        track.walls.put(wall);
        const Problems problems = verdictOn(baked(track));
        QCOMPARE(verdictRules(track), "unfinished-race route-through-wall");
        VERIFY_CONTAINS(problems[0].message, R"(No driver gets past here: the wall "Dam" is in the way)");
        COMPARE_NEAR(problems[0].position, Vec3(850, 0, straightZ), 30);
    }

    void driversShunABlockedArmInAPackToo() {
        Track track = roadTrack({{{2, 2}, {17, 2}, {17, 8}, {2, 8}, {2, 2}}, {{12, 2}, {12, 8}}});
        track.walls.put(wallBetween("w", Cell{11, 5}.centre(), Cell{13, 5}.centre()));
        QCOMPARE(verdictRules(track), "route-through-wall");
        const Level packed = readLevel(writeLevel(baked(track).level)).level.value();
        for (const std::uint64_t seed : {0, 1, 2, 3}) {
            QCOMPARE(respawnsOn(packed, Skill::Ace, seed), 0);
        }
    }

    void driversGoBackForAGateAtTheTipOfASpike() {
        for (const std::uint64_t seed : {83, 93}) {
            const std::string rules = verdictRules(handBuiltTrack(seed));
            VERIFY_CONTAINS(rules, "route-off-road");
            QCOMPARE(rules.find("unfinished-race"), std::string::npos);
        }
    }

    void aQuickBakePutsOffAClutteredLineAndEndsTheSame() {
        Track track = withWall(longLoop(), 700, -70, 0);
        const Baked before = baked(track);
        QVERIFY(bakeQuickly(track, city(), &before).isWhole());
        for (int cell = 3; cell < 17; ++cell) {
            track.props.put({.id = std::to_string(cell), .position = Cell{cell, 8}.centre()});
        }
        const Baked quick = bakeQuickly(track, city(), &before);
        QVERIFY(quick.lacksRacingLine);
        Task task;
        QVERIFY(writeLevel(must(finishBake(quick, task)).level) == writeLevel(baked(track).level));
    }

    void driversGoBackForAGateThatADetourMadeThemMiss() {
        Random random(3);
        Track track = must(decorate(
            roadTrack({{{29, 30}, {38, 30}, {38, 34}, {34, 34}, {34, 37}, {29, 37}, {29, 30}}}, 68), *city(), random));
        track = must(makeRouteEditable(track, *baked(track).level.route, random));
        track = must(eraseTiles(track, *city(), Corners{{31, 30}}));
        track = must(
            paintRoad(track, *city(), Corners{{30, 30}, {30, 31}, {30, 32}, {31, 32}, {32, 32}, {32, 31}, {32, 30}}));
        QCOMPARE(verdictRules(track), "route-through-wall route-off-road");
    }

    void slowCarsFinish() {
        for (const auto& [acceleration, topSpeed] : {std::pair{5.0, 95.0}, {5.0, 20.0}, {30.0, 20.0}}) {
            Track track =
                withWall(roadTrack({{{2, 2}, {17, 2}, {17, 8}, {2, 8}, {2, 2}}, {{14, 2}, {14, 8}}}), 850, -70, 0);
            track.car.spec.acceleration = acceleration;
            track.car.spec.topSpeed = topSpeed;
            QCOMPARE(verdictRules(track), "");
            QCOMPARE(respawnsOn(baked(track).level, Skill::Novice), 0);
        }
    }

    void aRampCarriesTheRouteOverAGapInTiles() {
        for (const char* filling : {"water", ""}) {
            Track track = longLoop();
            track =
                *filling == 0 ? must(eraseTiles(track, *city(), Corners{{14, 2}})) : withTile(track, {14, 2}, filling);
            QCOMPARE(verdictRules(track).substr(0, 11), "broken-road");
            track.ramps.put({"r", Cell{13, 2}.centre(), 90, 24, 30, 6});
            QCOMPARE(verdictRules(track), "");
            QCOMPARE(respawnsOn(baked(track).level), 0);
        }
    }

    void aRampCarriesTheRouteBetweenArcRoadsAndDownALevel() {
        const auto roadBetween = [](const std::string& id, const Vec3& from, const Vec3& to) {
            ArcRoad road{.id = id, .points = {{}, {}}};
            road.points[0].position = from;
            road.points[1].position = to;
            road.points[0].velocity = road.points[1].velocity = glm::normalize(to - from);
            return road;
        };
        Track track{.race = {RaceMode::Sprint, 1}};
        track.arcRoads.put(roadBetween("a", {200, 20, 300}, {700, 20, 300}));
        track.arcRoads.put(roadBetween("b", {780, 4, 300}, {1300, 4, 300}));
        track.markers.put({.id = "g", .position = {270, 20, 300}, .headingDegrees = 90, .kind = MarkerKind::Grid});
        track.markers.put({.id = "f", .position = {1200, 4, 300}, .headingDegrees = 90, .kind = MarkerKind::Finish});
        QCOMPARE(verdictRules(track), "broken-road");
        track.ramps.put({"r", {670, 20, 300}, 90, 24, 30, 5});
        track.walls.put(wallBetween("half", {1050, 4, 266}, {1050, 4, 302}));
        QCOMPARE(verdictRules(track), "");
        QCOMPARE(respawnsOn(baked(track).level), 0);
    }

    void aJumpThatNoCarMakesIsSaidToBe() {
        Track track = withTile(withTile(withTile(longLoop(), {12, 2}, "water"), {13, 2}, "water"), {14, 2}, "water");
        track.ramps.put({"r", Cell{11, 2}.centre(), 90, 24, 30, 4});
        QCOMPARE(verdictRules(track), "unfinished-race");
        VERIFY_CONTAINS(verdictOn(baked(track)).at(0).message, "cars do not make the jump");
    }
};

CHICANE_TEST(core_free_space_test, FreeSpaceTest, QCoreApplication)
#include "free_space_test.moc"
