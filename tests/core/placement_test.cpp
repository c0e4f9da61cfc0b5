#include "core/edits/objects/motion.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// A fir that stands beside the road, and may be felled across it.
Track withFir(double rollDegrees) {
    Track track = roadTrack({{{2, 2}, {12, 2}}});
    track.props.put({.id = "fir",
                     .model = {"city", "fir"},
                     .position = Cell{10, 2}.centre() + Vec3{0, 3, 30},
                     .headingDegrees = 90,
                     .scale = 2,
                     .rollDegrees = rollDegrees});
    return track;
}

} // namespace

class PlacementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anglesAxesAndBoxesAgree() {
        Random random(1);
        for (int trial = 0; trial < 200; ++trial) {
            const Placement::Angles angles{random.between(1, 359), random.between(-89, 89), random.between(-179, 179)};
            const Placement frame = Placement::facing({5, 6, 7}, angles.heading, angles.pitch, angles.roll);
            COMPARE_NEAR(Vec3(frame.angles().heading, frame.angles().pitch, frame.angles().roll),
                         Vec3(angles.heading, angles.pitch, angles.roll), 1e-6);
            const Box box{{-1, -2, -3}, {4, 5, 9}};
            const Vec3 corner = glm::mix(box.min, box.max, Vec3(random.below(2), random.below(2), random.below(2)));
            COMPARE_NEAR(frame.toLocal(frame.toWorld(corner)), corner, 1e-9);
            COMPARE_NEAR(frame.rotation() * corner, frame.turn(corner), 1e-9);
            QVERIFY(frame.toWorld(box).grown(1e-9).contains(frame.toWorld(corner)));
            QVERIFY(frame.toLocal(box).grown(1e-9).contains(frame.toLocal(corner)));
        }
        COMPARE_NEAR(Placement::facing({}, 90, 90).forward, up, 1e-12);
        COMPARE_NEAR(Placement::facing({}, 0, 0, 90).turn({1, 0, 0}), up, 1e-12);
    }

    void aTiltedPropIsHitAsItLiesInTheEditorAndInAPack() {
        const auto reachedX = [](const Level& level) {
            ProvingGround ground(level);
            ground.place(Cell{8, 2}.centre(), 90, 60);
            ground.drive({1}, 3);
            return ground.body().position.x;
        };
        const double firX = Cell{10, 2}.centre().x;
        QVERIFY(reachedX(baked(withFir(0)).level) > firX + 20);
        const Level felled = baked(must(readTrack(writeTrack(withFir(-90))))).level;
        QVERIFY(reachedX(felled) < firX);
        QCOMPARE(reachedX(readLevel(writeLevel(felled)).level.value()), reachedX(felled));
    }

    void onlyATiltNeedsTheNewVersionAndAMirrorRollsItBack() {
        VERIFY_CONTAINS(writeTrack(withFir(0)), "version\": 1");
        VERIFY_CONTAINS(writeTrack(withFir(20)), "version\": 2");
        QCOMPARE(moved(*withFir(20).props.begin(), {.mirrors = true}).rollDegrees, -20.0);
    }

    void aDesignersOwnKeysOfThoseNamesAreKept() {
        Track track = withFir(0);
        Prop prop = *track.props.begin();
        prop.unknown["pitch"].json = "[440]";
        track.props.put(prop);
        track.walls.put({.id = "w", .points = {{{{9, 0, 9}, {1, 0, 0}}, {{"id", {"7"}}}}, {{{99, 0, 9}, {1, 0, 0}}}}});
        QVERIFY(must(readTrack(writeTrack(track))) == track);
    }
};

CHICANE_TEST(core_placement_test, PlacementTest, QCoreApplication)
#include "placement_test.moc"
