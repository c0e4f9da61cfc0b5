#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/route/route_reversal.h"
#include "core/edits/tiles/decorate.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_queries.h"
#include "core/simulation/respawn.h"
#include "tests/support/fixtures.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

struct Ride {
    double hardestPush = 0; ///< Upwards or downwards, in u/s².
    double hardestJolt = 0; ///< The most that this changed in one step.
    double energyLost = 0;  ///< As a share of the motion's, beyond what coasting takes.
    bool gainedEnergy = false;
    bool leftGround = false;
};

/// Coasts from a place on the road, already moving along its slope.
Ride coast(const Level& level, const Vec3& place, const Vec3& heading, double speed, double distance) {
    constexpr double coastBraking = 5;
    ProvingGround ground(level);
    ground.car() = carOnGround(level, {place, heading});
    Body& body = ground.body();
    body.velocity = body.forward() * speed;
    const auto energy = [&] { return lengthSquared(body.velocity) / 2 + gravity * body.position.y; };
    const double atFirst = energy();
    double expected = atFirst;
    Ride ride;
    double climb = body.velocity.y;
    std::optional<double> lastPush;
    for (int tick = 0; tick < 2000 && flatDistance(body.position, place) < distance; ++tick) {
        ground.drive({}, stepSeconds);
        const double push = (body.velocity.y - std::exchange(climb, body.velocity.y)) / stepSeconds;
        ride.hardestPush = std::max(ride.hardestPush, std::abs(push));
        ride.hardestJolt = std::max(ride.hardestJolt, std::abs(push - lastPush.value_or(push)));
        lastPush = push;
        ride.leftGround = ride.leftGround || !ground.car().grounded();
        expected -= coastBraking * ground.speed() * stepSeconds;
    }
    ride.energyLost = (expected - energy()) / (squared(speed) / 2);
    ride.gainedEnergy = energy() > atFirst;
    return ride;
}

std::string describe(const Ride& ride) {
    return fmt::format("push {:.2f}, jolt {:.2f}, lost {:.4f}, gained {}, flew {}", ride.hardestPush, ride.hardestJolt,
                       ride.energyLost, ride.gainedEnergy, ride.leftGround);
}

using TurnedKind = std::pair<const TileKind*, int>;

std::vector<TurnedKind> posesOpenTo(Side side) {
    std::vector<TurnedKind> poses;
    for (const TileKind* kind : city()->allTiles()) {
        for (int turns = 0; turns < 4; ++turns) {
            if (kind->openings.turnedBy(turns).has(side)) {
                poses.emplace_back(kind, turns);
            }
        }
    }
    return poses;
}

std::string rowOf(const Track& track, int z, int level) {
    std::vector<std::string> names;
    for (int x = 0; x < 14; ++x) {
        if (const std::string name = tileAt(track, {x, z, level}); !name.empty()) {
            names.push_back(fmt::format("{}:{}", x, name));
        }
    }
    return fmt::format("{}", fmt::join(names, " "));
}

std::vector<Cell> strokeAlongRow(int z, int from, int to, const std::function<int(int)>& levelAt) {
    std::vector<Cell> cells;
    for (int x = from; x != to + (to > from ? 1 : -1); x += to > from ? 1 : -1) {
        cells.push_back({x, z, levelAt(x)});
    }
    return cells;
}

} // namespace

class LevelsTest : public QObject {
    Q_OBJECT

    QStringList m_roughPairs;

    /// Drives from the first tile onto the second, if they join. Returns whether they do.
    bool driveAcross(const TurnedKind& from, const Cell& first, const TurnedKind& to, const Cell& second, Side way) {
        Track track{.tiles = TileMap({5, 5})};
        track =
            withTile(withTile(track, first, from.first->ref.name, from.second), second, to.first->ref.name, to.second);
        const TileView view(track.tiles, *city());
        if (!view.joinsTileAt(first, way)) {
            return false;
        }
        // A river jump's ramp overhangs the joint, and is meant to throw the car.
        const bool leavesJump = !from.first->carried.ramps.empty();
        const int ramps = (leavesJump ? 1 : 0) + (to.first->carried.ramps.empty() ? 0 : 1);
        const bool hasSlope = from.first->slope != Slope::None || to.first->slope != Slope::None;
        Vec3 start = first.centre() + sideVector(way) * (leavesJump ? 26.0 : 18.0) + rightOf(sideVector(way)) * 5.0;
        start.y = view.roadHeightAt(first, start);
        const Ride ride = coast(baked(track).level, start, sideVector(way), ramps > 0 ? 70 : 85, 32);
        // At this speed a slope's own curvature asks for 27 u/s².
        const bool isSmooth = hasSlope ? ride.hardestPush < 40 && ride.hardestJolt < 10 : ride.hardestPush < 0.01;
        const bool isBounded = ramps > 0 ? ride.hardestPush < 400 * ramps && ride.energyLost < 0.1 * ramps
                                         : isSmooth && !ride.leftGround && ride.energyLost < 0.01;
        if (!isBounded || ride.gainedEnergy) {
            m_roughPairs.push_back(QString::fromStdString(fmt::format(
                "{} to {} on level {}: {}", tileAt(track, first), tileAt(track, second), first.level, describe(ride))));
        }
        return true;
    }

private Q_SLOTS:
    void everyLegalPairOfTilesIsSmoothInEachRotationAndBothWays() {
        for (const Side way : allSides) {
            int pairs = 0;
            for (const int level : {0, 2}) {
                const Cell first{2, 2, level};
                for (const TurnedKind& from : posesOpenTo(way)) {
                    for (const TurnedKind& to : posesOpenTo(opposite(way))) {
                        for (int other = std::max(0, level - 1); other <= level + 1; ++other) {
                            pairs += driveAcross(from, first, to, Cell{2, 2, other}.neighbour(way), way) ? 1 : 0;
                        }
                    }
                }
            }
            QVERIFY2(m_roughPairs.isEmpty(), qPrintable(m_roughPairs.mid(0, 12).join('\n')));
            // 18 level poses, a foot and a crest meet each other on a level, and the halves meet both ways. On the
            // ground no crest can lie below.
            QCOMPARE(pairs, (20 * 20 + 2) + (20 * 20 + 2 - 19));
        }
    }

    void aWholeSlopeHasNoJoltAtFootOrCrest() {
        for (const Side way : allSides) {
            const Vec3 step = sideVector(way);
            const auto cellAt = [&](double cells, int level) {
                const Cell cell = Cell::under(Cell{10, 10}.centre() + step * (cells * cellSize));
                return Cell{cell.x, cell.z, level};
            };
            const Level level = baked(roadTrack({{cellAt(-4, 0), cellAt(0, 0), cellAt(5, 1)}})).level;
            for (const double speed : {55.0, 80.0, 95.0}) {
                for (const Ride& ride : {coast(level, cellAt(0, 0).centre() + step * 20.0, step, speed, 165),
                                         coast(level, cellAt(3, 1).centre() - step * 20.0, -step, speed, 165)}) {
                    // The road's own curvature asks for v² / 272.
                    const double asked = squared(speed) / 272;
                    QVERIFY2(ride.hardestPush < 1.5 * asked && ride.hardestJolt < asked / 2 && !ride.leftGround,
                             describe(ride).c_str());
                    QVERIFY2(ride.energyLost < 0.01 && !ride.gainedEnergy, describe(ride).c_str());
                }
            }
        }
    }

    void aChangeOfLevelInAStrokeLaysASlope() {
        const Track hill = hillTrack();
        QCOMPARE(
            rowOf(hill, 2, 0),
            "1:dead-end@270 2:straight@90 3:start@90 4:straight@90 5:straight@90 6:slope-foot@90 7:slope-crest@90");
        QCOMPARE(rowOf(hill, 2, 1), "8:straight@90 9:straight@90 10:straight@90 11:finish@90");
        QCOMPARE(allRules(hill), "");
        const Track twoDown =
            must(paintRoad(hill, *city(), strokeAlongRow(5, 1, 8, [](int x) { return x < 3 ? 2 : 0; })));
        QCOMPARE(rowOf(twoDown, 5, 1), "3:slope-crest@270 4:slope-foot@270");
        QCOMPARE(rowOf(twoDown, 5, 0), "5:slope-crest@270 6:slope-foot@270 7:straight@90 8:dead-end@90");
    }

    void aSlopeWaitsForTwoStraightCells() {
        const Track track = must(paintRoad(
            {}, *city(), std::vector<Cell>{{1, 1}, {2, 1}, {3, 1, 1}, {4, 1, 1}, {4, 2, 1}, {4, 3, 1}, {4, 4, 1}}));
        QCOMPARE(tileAt(track, {4, 1}), "curve@270");
        QCOMPARE(tileAt(track, {4, 2}), "slope-foot");
        QCOMPARE(tileAt(track, {4, 4, 1}), "dead-end");
        VERIFY_CONTAINS(errorOf(trackFromRoads(*city(), {}, {{{1, 1}, {3, 1, 1}}})), "two cells");
    }

    void aStrokeFollowsASlopeThatIsThereAndCannotCutIt() {
        const Track hill = hillTrack();
        QVERIFY(must(paintRoad(hill, *city(), strokeAlongRow(2, 4, 10, [](int) { return 0; }))) == hill);
        QVERIFY(must(paintRoad(hill, *city(), strokeAlongRow(2, 10, 4, [](int x) { return x > 7 ? 1 : 0; }))) == hill);
        VERIFY_CONTAINS(errorOf(paintRoad(hill, *city(), std::vector<Cell>{{6, 1}, {6, 2}, {6, 3}})),
                        "slope at cell 6, 2");

        const Track toCrest =
            must(paintRoad({}, *city(), strokeAlongRow(2, 1, 7, [](int x) { return x > 5 ? 1 : 0; })));
        QCOMPARE(tileAt(must(fixOpenEnd(toCrest, *city(), {7, 2}, Side::East)), {8, 2, 1}), "dead-end@90");
        for (const int first : {7, 8}) {
            QCOMPARE(rowOf(must(paintRoad(toCrest, *city(), strokeAlongRow(2, first, 9, [](int) { return 1; }))), 2, 1),
                     "8:straight@90 9:dead-end@90");
        }
    }

    void erasingTakesBothHalvesAndClosesBothRoads() {
        for (const Cell& cell : {Cell{6, 2}, Cell{7, 2, 1}}) {
            const Track cut = must(eraseTiles(hillTrack(), *city(), std::array{cell}));
            QCOMPARE(tileAt(cut, {6, 2}) + tileAt(cut, {7, 2}), "");
            QCOMPARE(tileAt(cut, {5, 2}) + " " + tileAt(cut, {8, 2, 1}), "dead-end@90 dead-end@270");
        }
    }

    void raisedRoadIsAThinDeckWithBarriersAndSupports() {
        const Level level = baked(hillTrack()).level;
        const Vec3 below = Cell{9, 2}.centre();
        COMPARE_NEAR(castRay(level, below + up, up, 50).distance + 1, levelHeight - deckThickness, 1e-9);
        COMPARE_NEAR(castRay(level, below + Vec3{30, 5, 0}, {0, 0, 1}, 50).distance, 28, 1e-9);
        for (const double heading : {30.0, 150.0}) {
            ProvingGround ground(level);
            ground.place(Cell{8, 2, 1}.centre(), heading, 90);
            ground.drive({1}, 1.5);
            QVERIFY(ground.body().position.y > levelHeight && std::abs(ground.body().position.z - below.z) < 33);
        }
    }

    void aBridgeLeavesTheRoadUnderItClear() {
        const Baked eight = baked(overpassTrack());
        QVERIFY(check(eight).empty());
        const Vec3 under = Cell{6, 6}.centre();
        for (int across = -30; across <= 30; ++across) {
            // Only the lamp posts stand on the pavement, and their tops do not come through the deck.
            const RayHit below = castRay(eight.level, under + Vec3{-34, 5, across}, {1, 0, 0}, 68);
            QVERIFY(std::abs(across) == 30 || !below.found());
            QVERIFY(!castRay(eight.level, under + Vec3{across * 0.7, levelHeight + 2.5, -34}, {0, 0, 1}, 68).found());
        }
        const RaceState state = raceOn(eight.level);
        QVERIFY(state.finished() && eight.level.route->closed);
        QCOMPARE(totalRespawns(state), 0);
    }

    void aCarThatFallsIsNotCreditedWithTheGatesAboveIt() {
        const Level level = baked(hillTrack()).level;
        for (const double speed : {30.0, 80.0}) {
            ProvingGround ground(level);
            ground.place(Cell{8, 2, 1}.centre(), 90);
            Racer& racer = ground.state.slots[0];
            racer.progress = startingProgress(*level.route, ground.body().position);
            const RouteCursor before = racer.progress.current();
            // Under the deck, and bouncing, since a car in the air is given more height.
            ground.place(Cell{8, 2}.centre() + up * 3.0, 90, speed);
            ground.drive({1}, 9);
            QVERIFY(ground.body().position.x > 11.5 * cellSize);
            QVERIFY(ground.body().position.y < levelHeight);
            QVERIFY(!racer.finished && racer.progress.current().passed == before.passed);
            QVERIFY(isOffRoute(*level.route, racer.progress, ground.body().position));
            ground.drive({.respawn = true}, stepSeconds);
            COMPARE_NEAR(ground.body().position.y, levelHeight + rideHeight, 0.01);
        }
    }

    void overlapsAndLowHeadroomAreProblems() {
        const Track eight = overpassTrack();
        const Track overOffice = withTile(eight, {6, 7}, "office");
        QCOMPARE(errorRules(overOffice), "");
        VERIFY_CONTAINS(allRules(overOffice), "tiles-overlap");
        QVERIFY(afterQuickFix(overOffice, "tiles-overlap") == eight);
        VERIFY_CONTAINS(allRules(withTile(eight, {6, 6}, "start", 1)), "tiles-overlap");
        VERIFY_CONTAINS(allRules(withTile(hillTrack(), {6, 2, 1}, "park")), "low-headroom");
        VERIFY_CONTAINS(allRules(withTile(hillTrack(), {7, 2, 1}, "park")), "tiles-overlap");
        QCOMPARE(allRules(withTile(hillTrack(), {7, 2, 2}, "park")).find("tiles-overlap"), std::string::npos);
        Random random(1);
        QCOMPARE(allRules(must(decorate(eight, *city(), random))), "");
    }

    void twoFeetDoNotJoin() {
        const Track ridge = withTile(withTile({}, {1, 1}, "slope-foot", 1), {2, 1}, "slope-foot", 3);
        QVERIFY(!TileView(ridge.tiles, *city()).joinsTileAt({1, 1}, Side::East));
    }

    void waypointsReversalAndBeamsWorkAcrossLevels() {
        const Baked eight = baked(overpassTrack());
        Random random(1);
        QCOMPARE(allRules(must(makeRouteEditable(eight.track, *eight.level.route, random))), "");
        QCOMPARE(totalRespawns(raceOn(baked(must(reverseRoute(eight, random))).level)), 0);

        const Baked hill = baked(hillTrack());
        const Beam start{.id = "a", .points = {{{Cell{4, 2}.centre() + up * 6.0, Vec3{0}}}}};
        const BeamPath path(must(followingRoad(start, RoadGraph(hill), Cell{10, 2, 1}.centre())).spec());
        for (const double place : path.places(5, 4)) {
            COMPARE_NEAR(castRay(hill.level, path.frameAt(place).position, -up, 20).distance, 6, 0.1);
        }
    }
};

CHICANE_TEST(core_levels_test, LevelsTest, QCoreApplication)
#include "levels_test.moc"
