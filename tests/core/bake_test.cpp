#include "core/baking/parts/voxel_shape.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "tests/support/fixtures.h"

#include <set>

using namespace chicane;
using namespace chicane::test;

namespace {

Track randomlyEdited(Track track, Random& random) {
    const auto cell = [&] { return Cell{10 + random.below(12), 10 + random.below(12)}; };
    const std::string id = std::to_string(random.below(4));
    const Vec3 place = cell().centre();
    switch (random.below(6)) {
    case 0:
        return must(paintRoad(track, *city(), cellsTowards({9, 9}, cell())));
    case 1:
        return must(eraseTiles(track, *city(), Corners{cell(), cell()}));
    case 2:
        return withTile(track, cell(), "river-jump", random.below(4));
    case 3:
        return must(putObject(track, Ramp{id, place, random.between(0, 360), 120}));
    case 4:
        track.ramps.erase(id);
        return track;
    default:
        return must(putObject(
            track, Beam{.id = "b" + id, .points = {{{place, {0, 0, 60}}}, {{place + Vec3{50, 0, 90}, {50, 0, 0}}}}}));
    }
}

double heightAt(const Level& level, const Vec3& place) {
    return 15 - castRay(level, place + up * 15.0, -up, 40).distance;
}

} // namespace

class BakeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCitySetIsWholeAndWithinItsTriangleBudget() {
        std::size_t triangles = 0;
        std::size_t lodTriangles = 0;
        for (const TileKind* kind : city()->allTiles()) {
            triangles += kind->contents().meshes.front().mesh->triangleCount();
            lodTriangles += kind->contents().meshes.front().lod->triangleCount();
            QCOMPARE(kind->plan.width, tileVoxels);
        }
        QCOMPARE(city()->allTiles().size(), 18U);
        QVERIFY(triangles <= 220 * city()->allTiles().size());
        QVERIFY(lodTriangles < triangles * 2 / 3);
    }

    void whatAQuickBakePutsOffIsMadeUp() {
        Track track = roadTrack({{{2, 2}, {190, 2}, {190, 150}, {2, 150}, {2, 2}}}, 200);
        const Baked small = bakeQuickly(track, city());
        QVERIFY(small.lacksRacingLine && small.staleChunks.empty());
        track = must(paintTiles(track, *city(), {"city", "park"}, 0, boxOfCells({3, 3}, {189, 149})));
        const Baked large = bakeQuickly(withTile(track, {100, 2}, "junction"), city(), &small);
        QVERIFY(!large.staleChunks.empty() && !isQuickToCheck(large));

        track = withTile(track, {50, 2}, "crossing");
        Task task;
        const Baked finished = must(finishBake(bakeQuickly(track, city(), &large), task));
        QVERIFY(finished.isWhole() && writeLevel(finished.level) == writeLevel(baked(track).level));
        QVERIFY(check(finished) == check(baked(track)));
        task.cancel();
        QVERIFY(finishBake(large, task).error().wasCancelled);
    }

    void placedTilesShareOneMeshAndShape() {
        const Level level = baked(loopTrack()).level;
        std::set<const Shape*> shapes;
        for (const Solid& solid : level.all(&Contents::solids)) {
            shapes.insert(solid.shape.get());
        }
        QCOMPARE(level.all(&Contents::solids).size(), 22U);
        QCOMPARE(shapes.size(), 3U);
    }

    void shapesFollowTheVoxels() {
        const Level level = baked(withTile(loopTrack(), {7, 2}, "river-jump", 1)).level;
        const Vec3 straight = Cell{2, 4}.centre();
        COMPARE_NEAR(heightAt(level, straight + Vec3{22.9, 0, 0}), 0, 1e-9);
        COMPARE_NEAR(heightAt(level, straight + Vec3{23.1, 0, 0}), 1, 1e-9);
        QCOMPARE(castRay(level, Cell{20, 20}.centre() + up, -up, 2).surface, Surface::Grass);

        const Vec3 river = Cell{7, 2}.centre();
        COMPARE_NEAR(heightAt(level, river), -4, 1e-9);
        QVERIFY(isInWater(level, river - up * 3.0));
        for (const double across : {-22.5, 0.0, 22.5}) {
            COMPARE_NEAR(heightAt(level, river + Vec3{-18.001, 0, across}), 4, 0.01);
            COMPARE_NEAR(heightAt(level, river + Vec3{18.001, 0, across}), 4, 0.01);
        }
    }

    void aSteppedWallBecomesASmoothArc() {
        const Level level = baked(loopTrack()).level;
        const Vec3 innerCorner{3 * cellSize, 2, 3 * cellSize};
        for (int degrees = 192; degrees < 259; ++degrees) {
            const Vec3 outwards = headingVector(degrees);
            const RayHit hit = castRay(level, innerCorner, outwards, 100);
            COMPARE_NEAR(hit.distance, 67, 0.5);
            QVERIFY(glm::dot(hit.normal, -outwards) > portable::cosDegrees(9));
        }
    }

    void randomModelsGiveShapesWithNoHoles() {
        Random random(7);
        for (int trial = 0; trial < 40; ++trial) {
            VoxelModel model({24, 6, 24});
            std::vector<Vec3> insides;
            for (int block = 0; block < 8; ++block) {
                const Voxel low{random.below(19), random.below(4), random.below(19)};
                for (int index = 0; index < 5 * 2 * 5; ++index) {
                    model.set(low + Voxel{index % 5, index / 25, index / 5 % 5}, 1);
                }
                insides.push_back(Vec3(low) + Vec3{2.5, 0.5, 2.5});
            }
            const Shape shape = shapeOfVoxels(model, {});
            for (const Vec3& inside : insides) {
                const Vec3 outside =
                    inside + headingVector(random.between(0, 360)) * 50.0 + up * random.between(-40, 40);
                const auto stops = [&](const Triangle& triangle) {
                    return triangle.rayDistance(outside, inside - outside, 1) <= 1;
                };
                QVERIFY(std::ranges::any_of(shape.triangles(), stops));
            }
        }
    }

    void theRouteFollowsTheRoadFromTheGrid() {
        const Baked loop = baked(loopTrack());
        const Route& route = *loop.level.route;
        QVERIFY(route.closed);
        COMPARE_NEAR(route.length, 18 * 68 + 2 * pi * 34, 6);
        QCOMPARE(route.waypoints.front().position, loop.level.grid->position);
        QCOMPARE(route.edges.front().direction, (Vec3{1, 0, 0}));
    }

    void crossingsGoStraightOn() {
        const Baked eight = baked(roadTrack({{{2, 5}, {10, 5}, {10, 2}, {7, 2}, {7, 8}, {2, 8}, {2, 5}}}));
        QCOMPARE(tileAt(eight.track, {7, 5}), "crossing");
        QVERIFY(eight.level.route->closed);
        QCOMPARE(eight.level.route->forkCount(), 0);
        COMPARE_NEAR(eight.level.route->length, 22 * 68 + 6 * 52, 1);
    }

    void aSideRoadIsAForkOnlyIfItRejoins() {
        const Corners loop{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}};
        const Baked forked = baked(roadTrack({loop, {{7, 6}, {7, 2}}}));
        QCOMPARE(forked.level.route->forkCount(), 1);
        COMPARE_NEAR(forked.level.route->length, baked(loopTrack()).level.route->length, 1e-9);
        QCOMPARE(errorRules(forked.track), "");
        QCOMPARE(baked(roadTrack({loop, {{7, 2}, {7, 4}}})).level.route->forkCount(), 0);
    }

    void anyTangleOfRoadsGivesARouteWithNoInnerLoop() {
        Random random(9);
        for (int trial = 0; trial < 150; ++trial) {
            std::vector<Corners> roads{{{1, 1}, {12, 1}, {12, 12}, {1, 12}, {1, 1}}};
            for (int extra = 0; extra < 6; ++extra) {
                const Cell from{1 + random.below(12), 2 + random.below(11)};
                const Cell to{1 + random.below(12), 2 + random.below(11)};
                roads.push_back(from == to ? roads.front() : Corners{from, {to.x, from.z}, to});
            }
            const Baked tangle = baked(roadTrack(roads));
            const Route& route = *tangle.level.route;
            // With the links that end a lap cut, what is left can be put in order.
            std::vector<int> waysIn(route.waypoints.size());
            for (const RouteEdge& edge : route.edges) {
                waysIn[edge.to] += edge.endsLap ? 0 : 1;
            }
            std::vector<int> ready;
            for (int waypoint = 0; waypoint < std::ssize(waysIn); ++waypoint) {
                ready.insert(ready.end(), waysIn[waypoint] == 0 ? 1 : 0, waypoint);
            }
            for (std::size_t done = 0; done < ready.size(); ++done) {
                for (const int edge : route.waypoints[ready[done]].edgesOut) {
                    const int to = route.edges[edge].to;
                    QVERIFY(route.remainingAfter(route.edges[edge]) < infinity);
                    if (!route.edges[edge].endsLap && --waysIn[to] == 0) {
                        ready.push_back(to);
                    }
                }
            }
            QCOMPARE(ready.size(), route.waypoints.size());
        }
    }

    void waypointsAloneGiveAGrid() {
        Track track;
        track.race = {.mode = RaceMode::Sprint, .start = "z"};
        track.waypoints = ObjectTable<Waypoint>({{"a", {300, 0, 100}}, {"z", {100, 0, 100}, 46, {"a"}}});
        QVERIFY(baked(track).level.grid == (Placement{{100, 0, 100}, {1, 0, 0}}));
        QCOMPARE(errorRules(track), "");
    }

    void riversAndBeamsMarkTheirEdges() {
        const Baked riverside = sample("riverside");
        const auto& edges = riverside.level.route->edges;
        QCOMPARE(std::ranges::count(edges, EdgeKind::Jump, &RouteEdge::kind), 2);
        QVERIFY(std::ranges::count(edges, EdgeKind::Beam, &RouteEdge::kind) >= 4);
    }

    void anIncrementalBakeEqualsAFreshOne() {
        Random random(11);
        Baked current = baked(loopTrack());
        for (int edit = 0; edit < 80; ++edit) {
            current = bake(randomlyEdited(current.track, random), city(), &current);
            const Baked fresh = baked(current.track);
            QVERIFY(writeLevel(current.level) == writeLevel(fresh.level));
            for (int probe = 0; probe < 200; ++probe) {
                const Vec3 place{random.between(600, 1600), 0, random.between(600, 1600)};
                QCOMPARE(heightAt(current.level, place), heightAt(fresh.level, place));
            }
        }
    }

    void anEditRedoesOnlyItsChunk() {
        const Baked before = baked(withTile(loopTrack(), {35, 35}, "park"));
        const Baked after = bake(withTile(before.track, {36, 35}, "park"), city(), &before);
        QVERIFY(after.level.chunks.front() == before.level.chunks.front());
        QVERIFY(after.level.chunks.back() != before.level.chunks.back());
    }

    void aRampReachesIntoTheNextChunk() {
        const Track track = must(putObject({}, Ramp{"r", {16 * cellSize - 10, 0, 100}, 90, 40, 17, 8}));
        COMPARE_NEAR(heightAt(baked(track).level, {16 * cellSize + 10, 0, 100}), 4, 1e-9);
    }
};

CHICANE_TEST(core_bake_test, BakeTest, QCoreApplication)
#include "bake_test.moc"
