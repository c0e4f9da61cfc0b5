#include "core/baking/ground_contents.h"
#include "core/baking/route/route_queries.h"
#include "core/edits/objects/selection_edits.h"
#include "core/level/level_queries.h"
#include "tests/support/fixtures.h"
#include "tests/support/lands.h"
#include "tests/support/proving_ground.h"
#include "widgets/gestures/object_marks.h"
#include "widgets/gestures/pointer.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr double depth = -25;
constexpr Vec3 field{1500, 0, 1500};

/// Whatever takes the ground to be at y = 0 gives a wrong answer on this.
Baked withSunkenGround() {
    Track track = loopTrack();
    track.props.put({.id = "cone", .position = field + Vec3{200, 40, 0}});
    return baked(onLand(track, [](const Vec3&) { return depth; }));
}

} // namespace

class GroundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void carsAndRaysMeetIt() {
        ProvingGround ground(withSunkenGround().level);
        ground.place(field + up * depth, 0, 20);
        ground.drive({}, 2);
        COMPARE_NEAR(ground.body().position.y, depth + rideHeight, 0.2);
        QCOMPARE(ground.respawns(), 0);
        QCOMPARE(castRay(ground.level, field, -up, 100).distance, -depth);
        QVERIFY(!isBuried(ground.level, field + up * (depth + 1)));
        QVERIFY(isBuried(ground.level, field + up * (depth - 1)));
    }

    void editsPickingAndMarksFollowIt() {
        const Baked sunken = withSunkenGround();
        const Selection cone = Selection::of({Category::Prop, "cone"});
        QCOMPARE(must(dropToGround(sunken.track, cone, sunken.level)).props.begin()->position.y, depth);
        const Pointer slanting{.origin = field, .towardsViewer = {1, 1, 0}, .baked = &sunken};
        COMPARE_NEAR(slanting.surface(), field + Vec3(depth, depth, 0), 1e-9);
        Overlay overlay{.ground = sunken.level.ground};
        markDrop(overlay, field, true);
        QCOMPARE(overlay.lines.at(0).points.back().y, depth);
    }

    void exportsHaveIt() { QCOMPARE(groundContentsOf(withSunkenGround().level).solids.back().bounds().max.y, depth); }
};

CHICANE_TEST(session_ground_test, GroundTest, QCoreApplication)
#include "ground_test.moc"
