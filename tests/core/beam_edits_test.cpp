#include "core/baking/roads/road_graph.h"
#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/object_edits.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// Three points of a circle of radius 50 about 300, 300, with careless velocities.
Beam wobbly() {
    return {.id = "a",
            .points = {{{{350, 6, 300}, {0, 0, 60}}}, {{{330, 6, 340}, {-10, 0, 80}}}, {{{250, 6, 300}, {-40, 0, 0}}}}};
}

double lengthOf(const Beam& beam) {
    return BeamPath(beam.spec()).length();
}

} // namespace

class BeamEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPieceBecomesAnExactCircleAndKeepsItsSpeed() {
        const Beam beam = withCircleAt(withCircleAt(wobbly(), 1), 2);
        COMPARE_NEAR(lengthOf(beam), 50 * pi, 1e-6);
        COMPARE_NEAR(glm::length(beam.points[2].velocity), 40, 1e-9);
    }

    void aSmoothedPointLiesAlongTheCircleThroughItsNeighbours() {
        COMPARE_NEAR(glm::normalize(withPointSmoothed(wobbly(), 1).points[1].velocity), Vec3(-0.8, 0, 0.6), 1e-12);
    }

    void aReversedBeamIsTheSameCurve() {
        const BeamPath there(wobbly().spec());
        const BeamPath back(reversed(wobbly()).spec());
        COMPARE_NEAR(back.frameAt(0.3).position, there.frameAt(1.7).position, 1e-9);
        COMPARE_NEAR(back.frameAt(0.3).tangent, -there.frameAt(1.7).tangent, 1e-6);
    }

    void oneSpeedKeepsTheShape() {
        const Beam beam = withSpeed(wobbly(), 90);
        COMPARE_NEAR(lengthOf(beam), lengthOf(wobbly()), 1e-6);
        COMPARE_NEAR(BeamPath(beam.spec()).speedAt(1.4), 90, 1e-9);
    }

    void joiningUndoesSplitting() {
        const Track track = must(putObject(Track{}, wobbly()));
        Random random(1);
        const Edited split = must(splitChain(track, wobbly(), 1, random));
        const Beam second = *split.selection.only<Beam>(split.track);
        COMPARE_NEAR(lengthOf(*split.track.beams.find("a")) + lengthOf(second), lengthOf(wobbly()), 1e-9);
        const Beam first = *split.track.beams.find("a");
        QVERIFY(must(joinChains(split.track, second, first)).track == track);
        QVERIFY(must(joinChains(split.track, first, reversed(second))).track == track);
        VERIFY_CONTAINS(errorOf(splitChain(track, wobbly(), 0, random)), "between");
    }

    void aLoopOpensWhereItIsSplit() {
        Beam loop = withCircleAt(withCircleAt(wobbly(), 1), 2);
        loop.closed = true;
        Random random(1);
        const Beam open = *must(splitChain(must(putObject(Track{}, loop)), loop, 1, random)).track.beams.find("a");
        QVERIFY(!open.closed && open.points.front() == loop.points[1]);
        COMPARE_NEAR(lengthOf(open), 100 * pi, 1e-6);
    }

    void aBeamFollowsTheRoadsCentreLine() {
        const Baked loop = baked(loopTrack());
        const RoadGraph road(loop);
        const Beam start{.id = "a", .points = {{{Cell{7, 2}.centre() + Vec3{0, 6, 9}, Vec3{0}}}}};
        const Beam beam = must(followingRoad(start, road, Cell{7, 6}.centre()));
        COMPARE_NEAR(lengthOf(beam), 6 * 68 + 34 * pi, 1e-6);
        const BeamPath path(beam.spec());
        for (const double place : path.places(5, 4)) {
            const Vec3 point = path.frameAt(place).position;
            COMPARE_NEAR(point, road.centreNear(point)->position + up * 6.0, 1e-6);
        }
        // It carries on the way that it flows, although back would be shorter.
        COMPARE_NEAR(lengthOf(must(followingRoad(beam, road, Cell{8, 6}.centre()))), lengthOf(beam) + 17 * 68 + 68 * pi,
                     1e-6);
        VERIFY_CONTAINS(errorOf(followingRoad(start, road, Cell{5, 4}.centre())), "must be on it");
    }
};

CHICANE_TEST(core_beam_edits_test, BeamEditsTest, QCoreApplication)
#include "beam_edits_test.moc"
