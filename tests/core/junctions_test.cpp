#include "core/analysis/check.h"
#include "core/edits/route/paving.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "tests/support/free_roads.h"
#include "tests/support/proving_ground.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// The greatest height by which the floor leaves a smooth line, from one half unit to the next, down three lanes of
/// each road. It is infinite if there is a hole, or anything that a car would hit.
double worstStepOf(const Baked& track) {
    double worst = 0;
    for (const auto& arc : track.arcs) {
        for (const double lane : {-0.3, 0.0, 0.3}) {
            std::vector<double> heights;
            for (std::size_t index = 1; index < arc->stations.size(); ++index) {
                const ArcStation& from = arc->stations[index - 1];
                const ArcStation& to = arc->stations[index];
                for (auto half = static_cast<int>(std::ceil(from.distance * 2)); half < to.distance * 2; ++half) {
                    const double along = half / 2.0;
                    const ArcStation at = from.mixedWith(to, (along - from.distance) / (to.distance - from.distance));
                    const Vec3 place = at.position + at.across() * (lane * at.width);
                    const RayHit hit = castRay(track.level, place + up * 9.0, -up, 14);
                    if (along > 1 && along < arc->stations.back().distance - 1) {
                        heights.push_back(hit.surface == Surface::Grass ? infinity : place.y - hit.distance);
                    }
                }
            }
            for (std::size_t index = 2; index < heights.size(); ++index) {
                const double step = std::abs(heights[index] - 2 * heights[index - 1] + heights[index - 2]);
                worst = std::isfinite(step) ? std::max(worst, step) : infinity;
            }
        }
    }
    return worst;
}

/// How many faces that look upwards are drawn within a hair of the point.
int facesDrawnAt(const Level& level, const Vec3& point) {
    int count = 0;
    for (const MeshInstance& instance : level.all(&Contents::meshes)) {
        const Mesh& mesh = *instance.mesh;
        for (std::size_t index = 0; index < mesh.indices.size() && instance.source == Category::ArcRoad; index += 3) {
            const auto corner = [&](std::size_t at) {
                return instance.placement.toWorld(Vec3(mesh.vertices[mesh.indices[index + at]].position));
            };
            count += Triangle::through(corner(0), corner(1), corner(2)).rayDistance(point + up * 0.5, -up, 1) < infinity
                         ? 1
                         : 0;
        }
    }
    return count;
}

/// A road that leaves the oval's first straight at this angle, towards the north, and comes back.
ArcRoad bypassOf(const Track& track, double degrees) {
    const double height = track.arcRoads.find("oval")->points[0].position.y;
    ArcRoad road{.id = "bypass",
                 .points = {roadPointAt(600, 400, 90 + degrees), roadPointAt(820, 230, 90, height),
                            roadPointAt(1040, 400, 90 - degrees)}};
    for (const bool atFront : {true, false}) {
        joinEndTo(road, atFront, roadMiddleNear(baked(track), endOf(road, atFront).position, 0, {}).value(), 0);
    }
    return road;
}

/// Its grid is on the far straight.
Track ovalTrack(ArcRoad road) {
    const ArcStation start = stationAt(road.points[2], road.points[3], 0.5);
    return trackOfRoads({road}, must(putObject(Track{}, PlacedMarker{"grid", start.position, 270})));
}

/// A driver laps it by the last arm of every fork.
bool lastArmsAreDriven(const Level& level) {
    const auto raceBy = [&](bool takesLast) {
        Route route = *level.route;
        for (const RouteWaypoint& gate : route.waypoints) {
            for (const std::int32_t edge : gate.edgesOut) {
                route.edges[edge].isShunned = edge != (takesLast ? gate.edgesOut.back() : gate.edgesOut.front());
            }
        }
        Level forced = level;
        forced.route = std::make_shared<Route>(route);
        return raceOn(forced, {.racers = 1});
    };
    const RaceState state = raceBy(true);
    return state.finished() && totalRespawns(state) == 0 && state.tick != raceBy(false).tick;
}

} // namespace

class JunctionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEndJoinsARoadAtAnyAngle_data() {
        QTest::addColumn<double>("degrees");
        QTest::addColumn<double>("height");
        QTest::addColumn<double>("rise");
        QTest::addColumn<double>("bank");
        QTest::addColumn<QString>("style");
        for (const double degrees : {0.0, 20.0, 60.0, 90.0, 110.0}) {
            QTest::addRow("level %g", degrees) << degrees << 0.0 << 0.0 << 0.0 << "circuit";
            QTest::addRow("sloping %g", degrees) << degrees << 20.0 << 30.0 << 0.0 << "";
            QTest::addRow("banked %g", degrees) << degrees << 0.0 << 0.0 << 15.0 << "street";
        }
    }
    void anEndJoinsARoadAtAnyAngle() {
        QFETCH(double, degrees);
        QFETCH(double, height);
        QFETCH(double, rise);
        QFETCH(double, bank);
        QFETCH(QString, style);
        ArcRoad oval = ovalRoad(style.toStdString());
        for (RoadPoint& point : oval.points) {
            point.position.y = height + (point.position.x > 1000 ? rise : 0);
            point.bankDegrees = bank;
        }
        const Track plain = ovalTrack(oval);
        ArcRoad bypass = bypassOf(plain, degrees);
        bypass.style = oval.style;
        const Baked joined = baked(trackOfRoads({bypass}, plain));
        QCOMPARE(allRules(joined.track), "");
        QCOMPARE(joined.level.route->forkCount(), 1);
        COMPARE_NEAR(worstStepOf(joined), 0, 0.15);
        QCOMPARE(totalRespawns(raceOn(joined.level)), 0);
        QVERIFY(lastArmsAreDriven(joined.level));
    }

    void whereRoadsOverlapOnlyOneIsDrawn() {
        const ArcRoad across{
            .id = "across", .points = {roadPointAt(700, 200, 20), roadPointAt(850, 612, 20)}, .style = "dirt"};
        const Level level = baked(trackOfRoads({ovalRoad("circuit"), pitLaneRoad(), across})).level;
        Random random(1);
        for (int count = 0; count < 200; ++count) {
            const Vec3 place{random.between(540, 860), roadSkin, random.between(378, 422)};
            QCOMPARE(facesDrawnAt(level, place), 1);
            QVERIFY(castRay(level, place + up * 5.0, -up, 6).surface == Surface::Road);
        }
    }

    void aRoadThatCrossesItselfOnTheLevelMakesACrossing() {
        const ArcRoad eight{.id = "eight",
                            .closed = true,
                            .points = {roadPointAt(700, 700, 45), roadPointAt(1100, 1100, 45),
                                       roadPointAt(1100, 700, 315), roadPointAt(700, 1100, 315)},
                            .style = "street"};
        const Baked track = baked(trackOfRoads({eight}));
        QCOMPARE(allRules(track.track), "");
        QCOMPARE(track.level.route->forkCount(), 0);
        COMPARE_NEAR(worstStepOf(track), 0, 0.05);
        QCOMPARE(facesDrawnAt(track.level, {903, roadSkin, 901}), 1);
        QVERIFY(raceOn(track.level).finished());
    }

    void aPitLaneCountsTheLapAndIsLeftAlone() {
        const Baked track = baked(trackOfRoads({ovalRoad("circuit"), pitLaneRoad()}));
        const Route& route = *track.level.route;
        QCOMPARE(allRules(track.track), "");
        QCOMPARE(std::ranges::count(route.edges, true, &RouteEdge::endsLap), 2);
        QVERIFY(route.edges[route.arms().at(1).front()].isShunned);
        QVERIFY(lastArmsAreDriven(track.level));
    }

    void anEndJoinsTileRoadAndItsKerbsGiveWay_data() {
        QTest::addColumn<int>("level");
        QTest::newRow("on the ground") << 0;
        QTest::newRow("raised") << 1;
    }
    void anEndJoinsTileRoadAndItsKerbsGiveWay() {
        QFETCH(int, level);
        const Track tiles =
            roadTrack({{{2, 6, level}, {20, 6, level}, {20, 12, level}, {2, 12, level}, {2, 6, level}}});
        const double height = level * levelHeight;
        const ArcRoad bypass{.id = "bypass",
                             .points = {roadPointAt(860, 442, 130, height), roadPointAt(1060, 330, 90, height),
                                        roadPointAt(1260, 442, 50, height)}};
        const Baked joined = baked(trackOfRoads({bypass}, tiles));
        QCOMPARE(allRules(joined.track), "");
        QCOMPARE(joined.level.route->forkCount(), 1);
        COMPARE_NEAR(worstStepOf(joined), 0, 0.15);
        QVERIFY(lastArmsAreDriven(joined.level));
        // It leaves no scar.
        QVERIFY(writeLevel(bake(tiles, city(), &joined).level) == writeLevel(baked(tiles).level));
    }

    void movingEitherRoadKeepsTheJoin() {
        const Track track = trackOfRoads({ovalRoad(), pitLaneRoad()});
        ArcRoad bent = ovalRoad();
        bent.points[1].position += Vec3{40, 12, 70};
        const auto movedWhole = [&](const char* id, const Motion& motion) {
            return must(moveSelection(track, Selection::of({Category::ArcRoad, id}), motion)).track;
        };
        for (const Track& moved : {must(putObject(track, bent)), movedWhole("oval", Motion::shift({30, 0, 60})),
                                   movedWhole("pit", Motion::shift({-20, 0, -50}))}) {
            QCOMPARE(allRules(moved), "");
            QCOMPARE(baked(moved).level.route->forkCount(), 1);
        }
        QCOMPARE(baked(movedWhole("pit", Motion::shift({0, 0, -300}))).level.route->forkCount(), 0);
    }

    void anEndThatStopsShortIsJoinedByAQuickFix() {
        ArcRoad lane = pitLaneRoad();
        lane.points.back().position.z -= 35;
        const Track track = trackOfRoads({ovalRoad(), lane});
        QCOMPARE(baked(track).level.route->forkCount(), 0);
        QCOMPARE(baked(afterQuickFix(track, "loose-arc-road")).level.route->forkCount(), 1);
    }

    void aRouteWithAForkAndACrossingIsPaved() {
        Track track;
        const std::vector<Vec3> places{{400, 0, 400},  {800, 0, 400}, {1300, 0, 400}, {1300, 0, 700},
                                       {1300, 0, 900}, {150, 0, 900}, {150, 0, 1300}, {400, 0, 1300}};
        for (std::size_t index = 0; index < places.size(); ++index) {
            track.waypoints.put({.id = std::to_string(index),
                                 .position = places[index],
                                 .next = {std::to_string((index + 1) % places.size())}});
        }
        track.waypoints.put({.id = "1", .position = places[1], .next = {"2", "arm"}});
        track.waypoints.put({.id = "arm", .position = {1100, 0, 500}, .next = {"3"}});
        Random random(1);
        const Baked paved = baked(must(layRoadAlongRoute(baked(track), random)));
        QCOMPARE(allRules(paved.track), "");
        COMPARE_NEAR(worstStepOf(paved), 0, 0.05);
        QVERIFY(lastArmsAreDriven(paved.level));
    }

    void aRebakeOfSomePiecesIsTheSameAsAFreshBake() {
        Baked last = sample("kestrel-park");
        Random random(7);
        for (int count = 0; count < 12; ++count) {
            ArcRoad road = *last.track.arcRoads.find(count % 3 == 0 ? "pit-lane" : "circuit");
            const int point = random.below(static_cast<int>(road.points.size()) - 1);
            road.points[point].position += Vec3{random.between(-20, 20), random.between(0, 4), random.between(-20, 20)};
            road = count % 4 == 1 ? withPointInserted(road, point + 0.5) : road;
            const Baked before =
                std::exchange(last, bake(putObject(last.track, road).value_or(last.track), city(), &last));
            QVERIFY(writeLevel(last.level) == writeLevel(baked(last.track).level));
            const auto isKept = [&](const auto& piece) {
                return std::ranges::any_of(before.arcs,
                                           [&](const auto& arc) { return std::ranges::count(arc->pieces, piece) > 0; });
            };
            QVERIFY(std::ranges::any_of(
                last.arcs, [&](const auto& arc) { return std::ranges::count_if(arc->pieces, isKept) >= 8; }));
        }
    }
};

CHICANE_TEST(core_junctions_test, JunctionsTest, QCoreApplication)
#include "junctions_test.moc"
