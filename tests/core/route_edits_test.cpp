#include "core/baking/route/route_queries.h"
#include "core/edits/objects/marker_edits.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/objects/stamp.h"
#include "core/edits/route/route_repair.h"
#include "core/edits/route/route_reversal.h"
#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/generator.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/simulation/race.h"
#include "core/simulation/respawn.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// With a width and a property on every waypoint.
Track edited(const Track& track) {
    Random random(3);
    Track result = must(makeRouteEditable(track, *baked(track).level.route, random));
    for (Waypoint waypoint : ObjectTable(result.waypoints)) {
        waypoint.width = 40;
        waypoint.tags.properties["mine"] = true;
        result.waypoints.put(waypoint);
    }
    return result;
}

Track repaved(Track track, const Corners& erased, const Corners& corners) {
    track = erased.empty() ? track : must(eraseTiles(track, *city(), erased));
    for (std::size_t index = 0; index + 1 < corners.size(); ++index) {
        track = must(paintRoad(track, *city(), elbowOfCells(corners[index], corners[index + 1])));
    }
    return track;
}

double lengthOf(const Track& track) {
    return baked(track).level.route->length;
}

bool isRacedCleanly(const Baked& track) {
    RaceState state = startRace(track.level, {.racers = 2, .laps = 1});
    raceToEnd(track.level, state);
    return state.finished() && state.slots[0].respawns + state.slots[1].respawns == 0;
}

} // namespace

class RouteEditsTest : public QObject {
    Q_OBJECT

    Random m_random{1};

private Q_SLOTS:
    void aDetourIsDerivedAndTheRestIsKept() {
        const Track before = edited(loopTrack());
        const Track changed = repaved(before, {{9, 4}}, {{9, 3}, {12, 3}, {12, 5}, {9, 5}});
        const Problems problems = check(baked(changed));
        QCOMPARE(problems.at(0).rule, "route-through-wall");
        QCOMPARE(problems.at(1).rule, "route-off-road");

        for (const Problem& problem : problems) {
            const Track fixed = must(problem.fix.edit(baked(changed), m_random));
            QVERIFY(check(baked(fixed)).empty() && isRacedCleanly(baked(fixed)));
            COMPARE_NEAR(lengthOf(fixed), lengthOf(must(clearWaypoints(changed))), 1e-6);
            for (const Waypoint& old : before.waypoints) {
                const Waypoint* kept = fixed.waypoints.find(old.id);
                const bool wasOnTheStretch =
                    old.position.x == 646 && old.position.z >= 4 * 68 && old.position.z <= 5 * 68;
                QVERIFY(kept != nullptr && kept->width == 40 && kept->tags == old.tags);
                QCOMPARE(kept->position != old.position, wasOnTheStretch);
            }
        }
    }

    void aChainThatIsCutAndPastedBackIsLinkedIn() {
        const Track track = edited(loopTrack());
        const Selection corner = selectionIn(track, {Cell{8, 2}.centre(), Cell{9, 3}.centre()});
        const Track pasted = must(paste(must(deleteSelection(track, corner)), {}, stampOf(track, {}, corner),
                                        {8 * 68, 0, 2 * 68}, m_random))
                                 .track;
        const Problems problems = check(baked(pasted));
        const Problem& stray = *std::ranges::find(problems, "unreachable-waypoint", &Problem::rule);
        const Track fixed = must(stray.fix.edit(baked(pasted), m_random));
        QVERIFY(check(baked(fixed)).empty());
        QCOMPARE(lengthOf(fixed), lengthOf(track));
    }

    void waypointsLeftOnASideStreetGo() {
        const Track changed = repaved(edited(loopTrack()), {{5, 6}}, {{8, 6}, {8, 9}, {3, 9}, {3, 6}});
        const Track fixed = must(deriveStrayStretches(baked(changed), m_random));
        QVERIFY(check(baked(fixed)).empty());
        COMPARE_NEAR(lengthOf(fixed), lengthOf(must(clearWaypoints(changed))), 1e-6);
    }

    void oneArmOfAForkIsDerivedAlone() {
        const Track forked = edited(roadTrack({{{2, 2}, {14, 2}, {14, 8}, {2, 8}, {2, 2}}, {{10, 2}, {10, 8}}}));
        const Track cut = repaved(forked, {{10, 5}}, {});
        VERIFY_CONTAINS(errorOf(deriveStrayStretches(baked(cut), m_random)), "No road joins");
        const Baked fixed =
            baked(must(deriveStrayStretches(baked(repaved(cut, {}, {{10, 4}, {8, 4}, {8, 6}, {10, 6}})), m_random)));
        QVERIFY(check(fixed).empty());
        QCOMPARE(fixed.level.route->forkCount(), 1);
        QCOMPARE(fixed.level.route->length, lengthOf(forked));
    }

    void selectedWaypointsAreDerivedEvenOnTheRoad() {
        Track track = edited(loopTrack());
        Waypoint pushed = *track.waypoints.find(baked(track).waypointIds[2]);
        pushed.position.z += 12;
        track.waypoints.put(pushed);
        VERIFY_CONTAINS(errorOf(deriveStrayStretches(baked(track), m_random)), "on the road all the way");
        const Track derived = must(deriveAcross(baked(track), {pushed.id}, m_random));
        QCOMPARE(derived.waypoints.size(), track.waypoints.size());
        COMPARE_NEAR(lengthOf(derived), lengthOf(loopTrack()), 1e-9);
    }

    void theEndOfASprintFollowsItsFinish() {
        const Track sprint = edited(roadTrack({{{2, 2}, {12, 2}, {12, 6}}}));
        for (const Track& changed :
             {must(paintTiles(repaved(sprint, {}, {{12, 6}, {12, 9}}), *city(), {"city", "finish"}, 0,
                              Corners{{12, 9}})),
              must(placeMarker(sprint, *city(), {"f", Cell{10, 2}.centre(), 90, MarkerKind::Finish}))}) {
            const Problem problem = check(baked(changed)).at(0);
            QCOMPARE(problem.rule, "stray-goal");
            const Track fixed = must(problem.fix.edit(baked(changed), m_random));
            QVERIFY(check(baked(fixed)).empty());
            COMPARE_NEAR(lengthOf(fixed), lengthOf(must(clearWaypoints(changed))), 1e-6);
        }
    }

    void derivedWaypointsBreakNoRule() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const Problems problems =
                check(baked(edited(must(generateTrack(*city(), {seed, static_cast<RaceMode>(seed % 3)})))));
            QVERIFY2(problems.empty(), problems.empty() ? "" : describe(problems.front()).c_str());
        }
    }

    void aReversedTrackIsRacedTheOtherWay() {
        const Track sprint = roadTrack({{{2, 2}, {12, 2}, {12, 8}}});
        for (const Track& track :
             {sample("riverside").track, sample("two-ways").track, sample("slingshot").track, sprint, edited(sprint)}) {
            const Baked before = baked(track);
            const Baked after = baked(must(reverseRoute(before, m_random)));
            const Problems problems = check(after);
            QVERIFY2(problems.empty(), problems.empty() ? "" : describe(problems.front()).c_str());
            QVERIFY2(isRacedCleanly(after), track.name.c_str());
            const Route& route = *after.level.route;
            QCOMPARE(route.forkCount(), before.level.route->forkCount());
            COMPARE_NEAR(route.length, before.level.route->length, route.closed ? 1e-6 : 2 * cellSize);
            const RouteEdge& middle = route.edges[route.edges.size() / 3];
            const Route& old = *before.level.route;
            QVERIFY(
                glm::dot(old.edges[old.nearestEdge(route.waypoints[middle.from].position + middle.direction)].direction,
                         middle.direction) < -0.9);
        }
    }

    void anArmBecomesTheMainWay() {
        const Track track = sample("two-ways").track;
        QCOMPARE(must(makeMainWay(track, "ir5686")).waypoints.find("po7mx5")->next,
                 (std::vector<std::string>{"usp64h", "ghyfk1"}));
        QCOMPARE(must(unlinkWaypoints(track, {"po7mx5", "usp64h"})).waypoints.find("po7mx5")->next,
                 std::vector<std::string>{"ghyfk1"});
        QVERIFY(must(unlinkWaypoints(track, {"po7mx5"})).waypoints.find("pxpp63")->next.empty());
    }

    void aGridWorksAnywhereOnTheRoad() {
        const double lap = lengthOf(loopTrack());
        const std::vector<std::pair<Vec3, double>> places{{Cell{7, 2}.centre(), 90}, {{7 * 68, 0, 170}, 90},
                                                          {{7 * 68, 0, 170}, 270},   {{7 * 68 - 2, 0, 170}, 90},
                                                          {{636, 0, 180}, 45},       {{636, 0, 180}, 225}};
        for (const auto& [position, heading] : places) {
            const Baked track = baked(must(placeMarker(loopTrack(), *city(), {"g", position, heading})));
            QCOMPARE(tileAt(track.track, {5, 2}), "straight@90");
            QVERIFY(check(track).empty() && isRacedCleanly(track));
            COMPARE_NEAR(track.level.route->length, lap, 1e-6);
            QVERIFY(
                std::ranges::all_of(track.level.route->edges, [](const RouteEdge& edge) { return edge.length > 4; }));
        }
    }

    void aFinishOrPrizeEndsTheRouteWhereItStands() {
        for (const double x : {500.0, 7.0 * 68, 7.0 * 68 + 2}) {
            Track track = must(placeMarker(loopTrack(), *city(), {"p", {x, 0, 442}, 270, MarkerKind::Prize}));
            track.race.mode = RaceMode::Fetch;
            const Baked fetch = baked(track);
            QVERIFY(check(fetch).empty() && isRacedCleanly(fetch));
            QCOMPARE(fetch.level.route->waypoints.back().position, Vec3(x, 0, 442));
        }
    }

    void aCarStartsWhereItIsAskedToIfItCan() {
        Level level = baked(withTile(withTile(loopTrack(), {5, 3}, "office"), {7, 3}, "water")).level;
        const auto startFrom = [&](const Vec3& place) {
            level.grid = gridAt(level, place);
            return gridSlot(level, 0, 1);
        };
        COMPARE_NEAR(startFrom(Cell{6, 6}.centre()).position, (Cell{6, 6}.centre()), 1e-9);
        QCOMPARE(startFrom(Cell{6, 6}.centre()).forward, Vec3(-1, 0, 0));
        COMPARE_NEAR(startFrom(Cell{5, 3}.centre()).position, (Cell{5, 2}.centre()), 1e-9);
        COMPARE_NEAR(startFrom(Cell{7, 3}.centre()).position, (Cell{7, 2}.centre()), 1e-9);
    }
};

CHICANE_TEST(core_route_edits_test, RouteEditsTest, QCoreApplication)
#include "route_edits_test.moc"
