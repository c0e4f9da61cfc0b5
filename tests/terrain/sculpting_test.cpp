#include "core/baking/bake.h"
#include "core/edits/map_edits.h"
#include "core/edits/merge.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/terrain/grading.h"
#include "core/edits/terrain/ground_riders.h"
#include "core/edits/terrain/landscapes.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "core/simulation/respawn.h"
#include "tests/support/free_roads.h"
#include "tests/support/lands.h"
#include "tests/support/proving_ground.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr Vec3 meadow{1700, 0, 1700};

Track withDab(const Track& track, const TerrainBrush& brush, const Vec3& place = meadow) {
    return stroked(track, brush, place, place);
}

double roughnessAround(const Terrain& terrain, const Vec3& place) {
    double sum = 0;
    forEachBetween(quadUnder(place) - 3, quadUnder(place) + 3, [&](const GridPoint& sample) {
        sum += std::abs(terrain.heightOfSample(sample - 1) + terrain.heightOfSample(sample + 1) -
                        2 * terrain.heightOfSample(sample));
    });
    return sum;
}

} // namespace

class SculptingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachBrushDoesItsJob() {
        const Track hill = withDab(loopTrack(), {.radius = 200, .strength = 1, .falloff = 1});
        QCOMPARE(hill.terrain->heightAt(meadow), 50);
        COMPARE_NEAR(hill.terrain->heightAt(meadow + Vec3{102, 0, 0}), 24, 1);
        QCOMPARE(hill.terrain->heightAt(meadow + Vec3{204, 0, 0}), 0);
        QCOMPARE(withDab(loopTrack(), {.radius = 200, .strength = 0.5, .falloff = 0.2})
                     .terrain->heightAt(meadow + Vec3{136, 0, 0}),
                 25);
        QVERIFY(withDab(hill, {Sculpting::Lower, 200, 1, 1}).terrain == Terrain{});

        const Track rough = withDab(loopTrack(), {Sculpting::Noise, 150, 1});
        QVERIFY(roughnessAround(*rough.terrain, meadow) > 50);
        QVERIFY(roughnessAround(*withDab(rough, {Sculpting::Smooth, 150, 1, 0.2}).terrain, meadow) <
                0.6 * roughnessAround(*rough.terrain, meadow));
        QCOMPARE(stroked(hill, {Sculpting::Flatten, 100, 1}, meadow, meadow + Vec3{400, 0, 0})
                     .terrain->heightAt(meadow + Vec3{340, 0, 0}),
                 50);
        COMPARE_NEAR(stroked(hill, {Sculpting::Ramp, 60}, meadow + Vec3{0, 0, 680}, meadow)
                         .terrain->heightAt(meadow + Vec3{0, 0, 340}),
                     25, 0.1);
    }

    void carsFeelEachPaint() {
        std::set<double> distances;
        for (const Surface surface :
             {Surface::Grass, Surface::Dirt, Surface::Sand, Surface::Rock, Surface::Snow, Surface::Ice}) {
            ProvingGround ground(baked(withDab(loopTrack(), {Sculpting::Paint, 600, 1, 0, surface})).level);
            QCOMPARE(castRay(ground.level, meadow + up, -up, 2).surface, surface);
            ground.place(meadow, 0, 40);
            ground.drive({.throttle = 1}, 3);
            distances.insert(std::round(ground.body().position.z));
        }
        QCOMPARE(distances.size(), 6);
    }

    void carsCrossSeamsWithNoSnag() {
        Track track = loopTrack();
        track.terrain = landscapeOf(track.size(), LandStyle::Hills, 4);
        track = withDab(withDab(track, {Sculpting::Scatter, 1500, 1, 0, {}, Cover::None}),
                        {Sculpting::Paint, 1500, 1, 0, Surface::Dirt});
        const Level level = baked(track).level;
        // Along the seams of quads and patches, along their diagonals, and across them all.
        for (const double heading : {0, 45, 90, 113, 225, 290}) {
            ProvingGround ground(level);
            ground.car() = carOnGround(level, Placement::facing(level.ground.under({1632, 0, 1632}), heading));
            Vec3 last{0};
            ground.drive({.throttle = 1}, 11, [&] {
                QVERIFY(flatDistance(std::exchange(last, ground.body().velocity), ground.body().velocity) < 1.5);
                QVERIFY(level.ground.clearanceOf(ground.body().position) > chassisHalfSize.y);
            });
            QVERIFY(flatDistance(ground.body().position, {1632, 0, 1632}) > 400);
        }
    }

    void threeThousandMetresFit() {
        const Track track = onLand(trackOfRoads({moved(ovalRoad(), Motion::shift(up * 9000.0))}),
                                   [](const Vec3& point) { return std::min(9000.0, 3 * (4624 - point.x)); });
        QCOMPARE(allRules(track), "");
        cleanRaceHash(baked(track).level);
    }

    void aLakeFillsItsHollowAndDrownsACar() {
        const Track hollow = withDab(loopTrack(), {Sculpting::Lower, 300, 1, 1});
        const Vec3 shore = meadow + Vec3{150, 0, 0};
        const Track track = withDab(hollow, {Sculpting::Lake}, shore);
        QVERIFY(track.terrain->patches == hollow.terrain->patches);
        const Level level = baked(track).level;
        COMPARE_NEAR(level.ground.waterLevelOf(quadUnder(meadow)), hollow.terrain->heightAt(shore), 0.11);
        QVERIFY(isInWater(level, meadow - up * 60.0) &&
                !isInWater(level, level.ground.under(meadow + Vec3{220, 0, 0})));
        ProvingGround ground(level);
        ground.place(meadow + Vec3{320, 0, 0}, 270, 30);
        ground.drive({.throttle = 1}, 5.5);
        QCOMPARE(ground.respawns(), 1);

        // A breach in its rim drains it as far as that.
        const Track breached = stroked(track, {Sculpting::Flatten, 60, 1}, meadow + Vec3{110, 0, 0}, {3000, 0, 1700});
        COMPARE_NEAR(baked(breached).level.ground.waterLevelOf(quadUnder(meadow)),
                     hollow.terrain->heightAt(meadow + Vec3{110, 0, 0}), 1.5);
        QVERIFY(must(removeLake(baked(track), meadow)) == hollow);
        // On the level, it digs a pond.
        QVERIFY(isInWater(baked(withDab(loopTrack(), {Sculpting::Lake})).level, meadow - up * 5.0));
    }

    void anOpenRoadIsMadeARaceInOneStep() {
        Track track = onLand({}, ridgeAt(1500, 900, 60));
        track.arcRoads.put(
            Grader(track).laid({.id = "pass", .points = {roadPointAt(500, 900, 90), roadPointAt(2500, 1200, 90)}}));
        track = afterQuickFix(track, "no-start");
        QCOMPARE(allRules(track), "");
        cleanRaceHash(baked(track).level);
    }

    void sceneryIsSolidAndKeepsOffRoads() {
        const Level level =
            baked(withDab(trackOfRoads({ovalRoad()}), {Sculpting::Scatter, 1200, 1, 0}, {900, 0, 600})).level;
        std::vector<Sprig> trees;
        forEachBetween({30, 10}, {75, 35}, [&](const GridPoint& quad) {
            if (const std::optional<Sprig> tree = level.ground.sprigIn(quad)) {
                trees.push_back(*tree);
            }
        });
        QVERIFY(trees.size() > 150);
        for (const Sprig& tree : trees) {
            QVERIFY(std::abs(tree.position.z - 400) > 37);
            QVERIFY(castRay(level, tree.position + Vec3{-3, 2, 0}, {1, 0, 0}, 3).found());
        }
        cleanRaceHash(level);
    }

    void whatStandsOnTheGroundStaysOnIt() {
        Track track = loopTrack();
        track.props.put({.id = "field", .position = meadow});
        track.props.put({.id = "aloft", .position = meadow + up * 80.0});
        track.props.put({.id = "road", .position = {510, 0, 190}});
        track.objects.put({"hovering", "trigger", meadow + up * 3.0});
        track.walls.put(
            {.id = "wall",
             .points = {{{meadow + Vec3{-400, 0, 40}, {1, 0, 0}}}, {{meadow + Vec3{400, 0, 40}, {1, 0, 0}}}}});
        const auto after = [](const Track& before, const Track& edited) {
            return bakeEdit(baked(before), edited, city(), nullptr);
        };
        const Baked raised = after(track, withDab(withDab(track, {.radius = 200, .strength = 1}),
                                                  {.radius = 900, .strength = 1}, {510, 0, 190}));
        QCOMPARE(raised.track.props.find("field")->position.y, 50);
        QCOMPARE(raised.track.objects.find("hovering")->position.y, 53);
        QCOMPARE(raised.track.props.find("aloft")->position.y, 80);
        QCOMPARE(raised.track.props.find("road")->position.y, 0);
        COMPARE_NEAR(castRay(raised.level, meadow + Vec3{1, 70, 40}, -up, 100).distance, 10, 1);

        Track dragged = raised.track;
        dragged.props.put({.id = "field", .position = meadow + Vec3{600, 50, 0}});
        QCOMPARE(after(raised.track, dragged).track.props.find("field")->position.y, 0);
        Track levelled = raised.track;
        levelled.terrain.reset();
        QVERIFY(after(raised.track, levelled).track == track);
    }

    void strokesMerge() {
        for (const Track& base : {loopTrack(), withDab(loopTrack(), {}, {2400, 0, 400})}) {
            // In one patch, but apart; and paint over the other's hill.
            const Track ours = withDab(base, {.radius = 50}, {1690, 0, 1690});
            const auto theirStrokes = [](const Track& track) {
                return withDab(withDab(track, {.radius = 50}, {1830, 0, 1830}), {Sculpting::Paint}, {1690, 0, 1690});
            };
            const Merged merged = mergeTracks(base, ours, theirStrokes(base));
            QVERIFY(merged.conflicts.empty());
            QVERIFY(merged.track == theirStrokes(ours));

            const Merged clash = mergeTracks(base, ours, withDab(withDab(base, {.radius = 400}), {}, {300, 0, 2400}));
            QCOMPARE(clash.conflicts.size(), 1);
            VERIFY_CONTAINS(clash.conflicts[0].message, "both sides sculpted");
            QCOMPARE(clash.track.terrain->heightAt({1500, 0, 1690}), 0);
            QVERIFY(clash.track.terrain->heightAt({300, 0, 2400}) > 10);
        }
        Track planted = loopTrack();
        planted.props.put({.id = "cone", .position = meadow});
        const Track hill = withDab(loopTrack(), {.radius = 200, .strength = 1});
        QCOMPARE(withGroundMerged(mergeTracks(loopTrack(), hill, planted).track, hill, planted, city())
                     .props.begin()
                     ->position.y,
                 50);
    }

    void itFollowsAResize() {
        const Track track =
            withDab(withDab(loopTrack(), {.radius = 200, .strength = 1}), {Sculpting::Lake}, {2200, 0, 600});
        const Track larger = must(resizeAndShiftMap(track, {50, 50}, {3, 5}));
        const Vec3 shift = Vec3{3, 0, 5} * cellSize;
        QCOMPARE(larger.terrain->heightAt(meadow + shift), 50);
        QVERIFY(isInWater(baked(larger).level, Vec3{2200, -5, 600} + shift));
        QVERIFY(must(resizeAndShiftMap(larger, {40, 40}, {-3, -5})) == track);
    }

    void eachLandscapeHasItsCharacter() {
        const auto groundOf = [](LandStyle style) {
            return baked(must(replaceTerrain({}, landscapeOf({}, style, 1)))).level.ground;
        };
        QVERIFY(groundOf(LandStyle::Mountains).highest > 4 * groundOf(LandStyle::Hills).highest);
        QCOMPARE(groundOf(LandStyle::Dunes).patchAt({5, 5}).quads[0].surface, Surface::Sand);
        const Ground island = groundOf(LandStyle::Island);
        QVERIFY(island.isUnderWater({10, -5, 2312}) && island.heightAt({2312, 0, 2312}) > 20);
        QVERIFY(landscapeOf({8, 8}, LandStyle::Canyon, 1) == landscapeOf({8, 8}, LandStyle::Canyon, 1));
        QVERIFY(landscapeOf({8, 8}, LandStyle::Canyon, 1).patches != landscapeOf({8, 8}, LandStyle::Canyon, 2).patches);
    }
};

CHICANE_TEST(terrain_sculpting_test, SculptingTest, QCoreApplication)

#include "sculpting_test.moc"
