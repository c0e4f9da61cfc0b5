#include "core/baking/objects/ramp_bake.h"
#include "core/baking/parts/voxel_shape.h"
#include "core/level/level_queries.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr double fastestSpeed = 600;

/// One voxel thick, across the way of a car that heads along +z from the pad.
Solid thinWall(bool diagonal, int height) {
    VoxelModel model({250, height, diagonal ? 250 : 1});
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < 250; ++x) {
            model.set({x, y, diagonal ? x : 0}, 1);
        }
    }
    const VoxelFrame frame{{125, 0, diagonal ? 125 : 0.5}};
    return {Placement::facing(pad, diagonal ? 45 : 0), std::make_shared<Shape>(shapeOfVoxels(model, frame))};
}

struct Slide {
    double worstLoss = 0; ///< The most speed lost in one step.
    double endSpeed = 0;
    int touches = 0;
};

/// Presses the car sideways at 2 g along a wall on its right, with no tyres to steer it off.
Slide slideAlong(const Level& level, double speed) {
    ProvingGround ground(level, {.grip = 0.5});
    ground.place(pad + Vec3{3.2, 0, 0}, 0, speed);
    Slide slide{.endSpeed = speed};
    ground.drive({}, 1.5, [&] {
        slide.worstLoss = std::max(slide.worstLoss, slide.endSpeed - ground.body().velocity.z);
        slide.endSpeed = ground.body().velocity.z;
        slide.touches += ground.body().position.x < pad.x + 3.1 ? 1 : 0;
        ground.body().velocity.x -= 2 * gravity * stepSeconds;
    });
    return slide;
}

} // namespace

class CollisionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingTunnelsThroughAOneVoxelWall() {
        Random random(1);
        for (const bool diagonal : {false, true}) {
            const Level level = floorOf(Surface::Road, {thinWall(diagonal, 60)});
            for (int trial = 0; trial < 250; ++trial) {
                ProvingGround ground(level);
                const double course = random.between(-60, 60);
                ground.place(pad - headingVector(course) * random.between(20, 26), course, fastestSpeed);
                // Half of them arrive tumbling through the air.
                if (trial % 2 == 1) {
                    ground.body().position.y = 12;
                    ground.body().orientation = glm::normalize(Quat{random.between(-1, 1), random.between(-1, 1),
                                                                    random.between(-1, 1), random.between(-1, 1)});
                    ground.body().angularVelocity = {random.between(-5, 5), random.between(-5, 5),
                                                     random.between(-5, 5)};
                }
                double furthest = -infinity;
                ground.drive({1}, 0.2, [&] { furthest = std::max(furthest, ground.body().position.z - pad.z); });
                QVERIFY2(furthest < -1.5 && furthest > -9, fmt::format("trial {}: {}", trial, furthest).c_str());
            }
        }
    }

    void nothingTunnelsThroughARampsFoot() {
        Random random(2);
        for (int trial = 0; trial < 300; ++trial) {
            const RampOutline ramp{Placement::facing(pad, random.between(0, 360)), 40, 120, random.between(3, 25)};
            Contents contents;
            addRamp(contents, ramp);
            ProvingGround ground(floorOf(Surface::Road, contents.solids));
            const double course = headingDegrees(ramp.placement.forward) + random.between(-40, 40);
            ground.place(pad - headingVector(course) * random.between(15, 20), course, fastestSpeed);
            double leastHeight = infinity;
            ground.drive({1}, 0.2, [&] {
                const Vec3 local = ramp.placement.toLocal(ground.body().position);
                const bool over = local.z > 0 && local.z < ramp.length && std::abs(local.x) < ramp.width / 2;
                leastHeight = std::min(leastHeight, local.y - (over ? local.z * ramp.height / ramp.length : 0));
            });
            QVERIFY2(leastHeight > 1.2, fmt::format("trial {}: {}", trial, leastHeight).c_str());
            QVERIFY2(ground.speed() > 300 && ground.body().position.y > ramp.height,
                     fmt::format("trial {}: {}", trial, ground.speed()).c_str());
        }
    }

    void nothingFallsThroughTheFloor() {
        ProvingGround ground(baked(loopTrack()).level);
        ground.place(Cell{2, 4}.centre() + Vec3{0, 50, 34}, 20);
        ground.body().velocity.y = -fastestSpeed;
        double lowest = infinity;
        ground.drive({}, 3, [&] { lowest = std::min(lowest, ground.body().position.y); });
        QVERIFY(lowest > 1.9);
        COMPARE_NEAR(ground.body().position.y, rideHeight, 0.01);
    }

    void aWallOfBlocksIsAsSmoothAsOnePiece() {
        std::vector<Solid> blocks;
        for (int index = -2; index < 30; ++index) {
            blocks.push_back(blockSolid({pad + Vec3{0, 0, 12.0 * index}}, {{-12, 0, 0}, {0, 8, 12}}));
        }
        const Level jointed = floorOf(Surface::Ice, blocks);
        const Level whole = floorOf(Surface::Ice, {blockSolid({pad}, {{-12, 0, -24}, {0, 8, 360}})});
        for (int speed = 30; speed <= 220; speed += 10) {
            const Slide slide = slideAlong(jointed, speed);
            QVERIFY(slide.touches > 120);
            QVERIFY2(slide.worstLoss < 0.5, std::to_string(slide.worstLoss).c_str());
            COMPARE_NEAR(slide.endSpeed, slideAlong(whole, speed).endSpeed, 0.5);
        }
    }

    void theSteppedWallOfACurveTurnsACarWithoutSnagging() {
        const Level level = baked(loopTrack()).level;
        const Vec3 innerCorner{9 * cellSize, 0, 3 * cellSize};
        for (int speed = 40; speed <= 160; speed += 8) {
            for (const bool clockwise : {false, true}) {
                // Already against the wall, and not steering.
                const double bearing = clockwise ? 168 : 102;
                ProvingGround ground(level, {.grip = 0.5});
                ground.place(innerCorner + headingVector(bearing) * 63.0, bearing + (clockwise ? -90 : 90), speed);
                double before = speed;
                double worstShare = 0;
                for (int tick = 0;
                     tick < 400 && std::abs(headingDegrees(ground.body().position - innerCorner) - bearing) < 62;
                     ++tick) {
                    ground.drive({}, stepSeconds);
                    worstShare = std::max(worstShare, 1 - ground.speed() / std::exchange(before, ground.speed()));
                }
                QVERIFY2(worstShare < 0.04 && ground.speed() > 0.6 * speed - 10,
                         fmt::format("{} u/s: {} {}", speed, worstShare, ground.speed()).c_str());
                QVERIFY(flatDistance(ground.body().position, innerCorner) < 67);
            }
        }
    }

    void aCarOnItsRoofSlidesOverJoints() {
        ProvingGround ground(baked(roadTrack({{{2, 2}, {30, 2}}})).level);
        ground.place(Cell{4, 2}.centre(), 90, 150);
        ground.body().position.y = chassisHalfSize.y;
        ground.body().orientation *= Quat{0, 0, 0, 1};
        ground.drive({}, 1.4);
        QVERIFY(ground.speed() > 145 && ground.body().upward().y < -0.999);
    }

    void carsShareMomentumAndStayApart() {
        for (const double speed : {40.0, fastestSpeed}) {
            ProvingGround ground(floorOf(Surface::Ice), {}, 2);
            ground.place(pad, 0, speed);
            ground.place(pad + Vec3{0, 0, 18}, 0, 0, 1);
            ground.drive({}, 0.25);
            QVERIFY(ground.body(1).position.z - ground.body(0).position.z > 12.6);
            COMPARE_NEAR(ground.body(1).velocity.z, speed / 2, 3);
            COMPARE_NEAR(ground.body(0).velocity.z, speed / 2, 3);
        }
    }

    void oneCarCannotPushAnotherThroughAWall() {
        ProvingGround ground(floorOf(Surface::Road, {thinWall(false, 30)}), {}, 2);
        ground.place(pad - Vec3{0, 0, 40}, 0, fastestSpeed);
        ground.place(pad - Vec3{0, 0, 4}, 90, 0, 1);
        ground.drive({1}, 2);
        QVERIFY(ground.body(1).position.z < pad.z - 2 && ground.body(0).position.z < pad.z - 2);
    }

    void layersAndMasksFilterWallsAndCars() {
        const auto distanceGone = [](CollisionFilter wallFilter, CollisionFilter carFilter) {
            Solid wall = thinWall(false, 10);
            wall.filter = wallFilter;
            ProvingGround ground(floorOf(Surface::Road, {wall}), {.filter = carFilter}, 2);
            ground.place(pad - Vec3{0, 0, 30}, 0, 80);
            ground.place(pad + Vec3{0, 0, 30}, 0, 0, 1);
            ground.drive({}, 1.5);
            return ground.body().position.z - pad.z;
        };
        QVERIFY(distanceGone({4, 1}, {1, 3}) < 0);
        QVERIFY(distanceGone({4, 0}, {1, 7}) < 0);
        COMPARE_NEAR(distanceGone({4, 0}, {1, 3}), 45, 20);
        QVERIFY(distanceGone({4, 0}, {1, 2}) > 80);
    }
};

CHICANE_TEST(core_collision_test, CollisionTest, QCoreApplication)
#include "collision_test.moc"
