#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr Vec3 ahead{0, 0, 1};
constexpr double referenceStep = 1.0 / 60;

BeamSpec beamThrough(const std::vector<ChainPoint>& points, const Vec3& origin = {}, bool closed = false) {
    BeamSpec beam{.closed = closed, .points = points};
    for (ChainPoint& point : beam.points) {
        point.position += origin;
    }
    return beam;
}

BeamSpec line(double speed = 60, const Vec3& origin = {}) {
    return beamThrough({{ahead * -500.0, ahead * speed}, {ahead * 500.0, ahead * speed}}, origin);
}

BeamSpec hairpin(const Vec3& origin = {}) {
    const Vec3 out = ahead * 60.0;
    return beamThrough({{{34, 0, -100}, out}, {{34, 0, 0}, out}, {{-34, 0, 0}, -out}, {{-34, 0, -100}, -out}}, origin);
}

struct FreeBody {
    FreeBody(const std::vector<BeamSpec>& beams, const Vec3& position, const Vec3& velocity)
        : level(floorOf(Surface::Road, {}, beams)), body{.position = position, .velocity = velocity} {}

    /// Returns the largest change of velocity in one step.
    double run(int steps, const Vec3& thrust = Vec3{0}) {
        double largest = 0;
        for (; steps > 0; --steps) {
            const Vec3 before = body.velocity;
            body.velocity += thrust * seconds;
            stepFreeBody(level, ride, body, falls, seconds);
            largest = std::max(largest, glm::distance(before, body.velocity));
            leastZ = std::min(leastZ, body.position.z);
        }
        return largest;
    }

    Level level;
    Body body;
    BeamRide ride;
    double seconds = referenceStep;
    bool falls = false;
    double leastZ = 0;
};

/// Beams for cars are this far above the pad.
constexpr Vec3 overPad = pad + up * 6.0;

ProvingGround carIn(const BeamSpec& beam, const Vec3& offset, double heading, double speed,
                    Surface surface = Surface::Road) {
    ProvingGround ground(floorOf(surface, {}, {beam}));
    ground.place(pad + offset, heading, speed);
    return ground;
}

} // namespace

class BeamTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void carriesFromRestAsInTheReferenceRun() {
        FreeBody rider({line()}, {}, {});
        rider.run(60);
        COMPARE_NEAR(rider.body.velocity.z, 51.879883, 1e-4);
        COMPARE_NEAR(rider.body.position.z, 34.489989, 1e-4);
    }

    void aFastBeamIsClimbedOnlyWithARunningStart() {
        for (const auto& [start, depth] : {std::pair{0.0, 0.0}, {50, 7.4885}, {100, 22.2143}, {150, 39.8472}}) {
            FreeBody rider({line()}, {}, ahead * -start);
            rider.run(420, ahead * -25.0);
            COMPARE_NEAR(-rider.leastZ, depth, 0.001);
            COMPARE_NEAR(rider.body.velocity.z, 47.7072, 0.001);
        }
        FreeBody climber({line(8)}, {}, {});
        climber.run(420, ahead * -25.0);
        COMPARE_NEAR(climber.body.velocity.z, -4.2928, 0.001);
    }

    void sidewaysMovementIsFreeAndEntryHasNoJump() {
        FreeBody rider({line()}, {-20, 0, 0}, {30, 0, 0});
        COMPARE_NEAR(rider.run(90), 1.81, 0.01);
        COMPARE_NEAR(rider.body.velocity, (Vec3{30, 0, 45.204182}), 0.001);
        FreeBody finer({line()}, {-20, 0, 0}, {30, 0, 0});
        finer.seconds /= 10;
        COMPARE_NEAR(finer.run(900), 0.18, 0.01);
    }

    void velocityTurnsWithTheBeamOffCentreToo() {
        FreeBody outer({hairpin()}, {40, 0, 0}, ahead * 60.0);
        outer.run(60);
        COMPARE_NEAR(outer.body.position, (Vec3{2.8279, 0, 39.8999}), 0.01);
        COMPARE_NEAR(outer.body.velocity, (Vec3{-59.8499, 0, 4.2419}), 0.01);
        COMPARE_NEAR(outer.body.forward(), outer.body.velocity / 60.0, 1e-6);
        FreeBody inner({hairpin()}, {28, 0, 0}, ahead * 60.0);
        inner.run(60);
        COMPARE_NEAR(inner.body.position, (Vec3{-15.1609, 0, 23.5404}), 0.01);
        COMPARE_NEAR(inner.body.velocity, (Vec3{-50.4436, 0, -32.4876}), 0.01);
    }

    void theWholeBendKeepsTheOffsetAndAnyExtraSpeed() {
        for (const auto& [radius, speed, steps] :
             {std::tuple{28.0, 60.0, 88}, {34, 60, 107}, {40, 60, 126}, {40, 120, 63}}) {
            FreeBody rider({hairpin()}, {radius, 0, 0}, ahead * speed);
            rider.run(steps - 1);
            QVERIFY(rider.body.position.z > 0);
            rider.run(1);
            QVERIFY(rider.body.position.z < 0);
            COMPARE_NEAR(rider.body.position.x, -radius, 0.01);
            COMPARE_NEAR(rider.body.velocity, ahead * -speed, 0.01);
        }
    }

    void speedVariesAlongTheLength() {
        BeamSpec beam = beamThrough({{{}, ahead * 20.0}, {ahead * 400.0, ahead * 120.0}});
        beam.grip = 100;
        FreeBody rider({beam}, {}, {});
        for (int stretch = 0; stretch < 6; ++stretch) {
            rider.run(60);
            COMPARE_NEAR(rider.body.velocity.z, 20 + rider.body.position.z / 4, 1);
        }
    }

    void aBodyLeavesTheEndAsItWasGoingAndFalls() {
        FreeBody rider({beamThrough({{{}, ahead * 60.0}, {ahead * 60.0, ahead * 60.0}})}, {}, ahead * 60.0);
        rider.falls = true;
        rider.run(65);
        COMPARE_NEAR(rider.body.position.y, 0, 1e-9);
        QVERIFY(rider.run(60) <= gravity * referenceStep + 1e-9);
        QVERIFY(!rider.ride.held() && rider.body.velocity.y < -20);
        COMPARE_NEAR(rider.body.velocity.z, 60, 1e-9);
    }

    void aClosedLoopCarriesForEver() {
        FreeBody rider({beamThrough({{{50, 0, 0}, ahead * 60.0}, {{-50, 0, 0}, ahead * -60.0}}, {}, true)}, {55, 0, 0},
                       ahead * 60.0);
        rider.falls = true;
        QVERIFY(rider.run(3600) < 60.0 * 60 / 55 * referenceStep + 0.01);
        COMPARE_NEAR(glm::length(rider.body.position), 55, 0.1);
        COMPARE_NEAR(glm::length(rider.body.velocity), 60, 0.01);
    }

    void overlappingBeamsDoNotAddUpOrStealARider() {
        FreeBody doubled({line(), line()}, {}, {});
        doubled.run(60);
        COMPARE_NEAR(doubled.body.velocity.z, 51.879883, 1e-4);

        const Vec3 across{200, 0, 0};
        FreeBody crossing({beamThrough({{-across, across}, {across, across}}), line()}, ahead * -60.0, ahead * 60.0);
        crossing.run(120);
        COMPARE_NEAR(crossing.body.velocity, ahead * 60.0, 1e-9);
    }

    void oneBeamHandsOverToTheNext() {
        FreeBody rider({beamThrough({{{34, 0, -300}, ahead * 60.0}, {{34, 0, -100}, ahead * 60.0}}), hairpin()},
                       {34, 0, -200}, ahead * 60.0);
        rider.falls = true;
        rider.run(360);
        COMPARE_NEAR(rider.body.velocity, ahead * -60.0, 0.01);
    }

    void aCarIsCarriedAndMayGoFaster() {
        ProvingGround ground = carIn(line(60, overPad), ahead * -450.0, 0, 0);
        ground.drive({}, 3);
        COMPARE_NEAR(ground.speed(), 57.5, 1);
        ground.drive({1}, 5);
        QVERIFY(ground.car().ride.held() && ground.speed() > 90);
    }

    void aCarPassesAgainstTheFlowOnlyWithARunningStart() {
        const BeamSpec beam = beamThrough({{ahead * -5.0, ahead * 60.0}, {ahead * 5.0, ahead * 60.0}}, overPad);
        const auto leastZ = [&](double start, double speed) {
            ProvingGround ground = carIn(beam, ahead * start, 180, speed);
            double least = infinity;
            ground.drive({1}, 4, [&] { least = std::min(least, ground.body().position.z - pad.z); });
            return least;
        };
        QVERIFY(leastZ(10, 0) > 5);
        QVERIFY(leastZ(30, 150) < -60);
    }

    void aCarDrivesAcrossALevelBeam() {
        ProvingGround ground = carIn(line(60, overPad), {-30, 0, 0}, 90, 60, Surface::Ice);
        Vec3 before = ground.body().velocity;
        double largestChange = 0;
        ground.drive({}, 1, [&] {
            largestChange = std::max(
                largestChange, glm::distance(ground.body().velocity, std::exchange(before, ground.body().velocity)));
        });
        QVERIFY(ground.body().position.x > pad.x + 20 && ground.body().velocity.z > 10);
        QVERIFY(largestChange <= 2 * 60 * stepSeconds);
    }

    void theChassisTurnsWithTheBeam() {
        for (const double radius : {28.0, 34.0, 40.0}) {
            ProvingGround ground = carIn(hairpin(overPad), {radius, 0, -20}, 0, 100);
            ground.drive({}, (60 + pi * radius) / 95);
            COMPARE_NEAR(ground.body().forward(), -ahead, 0.02);
            COMPARE_NEAR(ground.body().position.x, pad.x - radius, 0.5);
        }
    }

    void aRisingBeamLiftsACarAndKeepsItInTheTube() {
        const Vec3 along = ahead * 60.0;
        const BeamSpec hump = beamThrough({{{}, along},
                                           {along, along},
                                           {{0, 60, 220}, along},
                                           {{100, 90, 320}, {60, 0, 0}},
                                           {{300, 90, 320}, {60, 0, 0}}},
                                          overPad);
        const BeamSpec slope = beamThrough({{{}, {0, 20, 60}}, {{0, 130, 390}, {0, 20, 60}}}, overPad);
        for (const BeamSpec& beam : {hump, slope}) {
            for (const double speed : {0.0, 50.0}) {
                ProvingGround ground = carIn(beam, {}, 0, speed);
                bool everOut = false;
                ground.drive({}, 6.5, [&] { everOut = everOut || !ground.car().ride.held(); });
                QVERIFY(!everOut && !ground.car().grounded());
                QVERIFY(ground.body().position.y > 70);
            }
        }
    }
};

CHICANE_TEST(core_beam_test, BeamTest, QCoreApplication)
#include "beam_test.moc"
