#include "core/simulation/vehicle/drivetrain.h"
#include "tests/support/proving_ground.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr std::array presets{CarPreset::Rally, CarPreset::Hatch, CarPreset::Muscle};

ProvingGround skidPad(const CarSpec& spec = {}, Surface surface = Surface::Road, double speed = 0) {
    ProvingGround ground(floorOf(surface), spec);
    ground.place(pad, 0, speed);
    return ground;
}

double slipDegrees(const Body& body) {
    return std::acos(std::min(1.0, glm::dot(glm::normalize(body.velocity), body.forward()))) * 180 / pi;
}

/// The greatest angle between where the car points and where it goes, with these keys held for two seconds.
double worstSlip(const CarSpec& spec, double speed, const Input& input) {
    ProvingGround ground = skidPad(spec, Surface::Road, speed);
    double worst = 0;
    ground.drive(input, 2, [&] {
        worst = std::max(worst, ground.speed() > 30 && ground.car().gear > 0 ? slipDegrees(ground.body()) : 0);
    });
    return worst;
}

double brakingDistance(const CarSpec& spec, Surface surface) {
    ProvingGround ground = skidPad(spec, surface, 60);
    double furthest = 0;
    ground.drive({-1}, 8, [&] { furthest = std::max(furthest, ground.body().position.z - pad.z); });
    return furthest;
}

} // namespace

class CarTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCarAtRestStaysAtRest() {
        Track track = loopTrack();
        track.ramps.put({"r", Cell{5, 4}.centre(), 30, 60, 30, 12});
        const std::array places{Cell{2, 4}.centre(), Cell{2, 4}.centre() + Vec3{23, 1, 34}, Cell{20, 20}.centre(),
                                track.ramps.begin()->outline().placement.toWorld({0, 7, 30})};
        for (const CarPreset preset : presets) {
            for (const Vec3& place : places) {
                ProvingGround ground(baked(track).level, specOf(preset));
                ground.place(place, 10);
                ground.drive({}, 4);
                const Vec3 settled = ground.body().position;
                ground.drive({}, 60);
                COMPARE_NEAR(ground.body().position, settled, 0.01);
                QCOMPARE(ground.respawns(), 0);
            }
        }
    }

    void itClimbsThroughTheGearsToItsTopSpeed() {
        for (const CarPreset preset : presets) {
            const CarSpec spec = specOf(preset);
            ProvingGround ground = skidPad(spec);
            std::vector<double> rpmAtShifts;
            int gear = 1;
            double lowestAfterShift = infinity;
            ground.drive({1}, 25, [&] {
                if (ground.car().gear != std::exchange(gear, ground.car().gear)) {
                    rpmAtShifts.push_back(ground.car().rpm);
                }
                lowestAfterShift = gear > 1 ? std::min(lowestAfterShift, ground.car().rpm) : infinity;
            });
            COMPARE_NEAR(ground.speed(), spec.topSpeed, 0.5);
            COMPARE_NEAR(ground.body().position.x, pad.x, 1e-6);
            QCOMPARE(static_cast<double>(rpmAtShifts.size()), spec.gears - 1);
            QVERIFY(std::ranges::min(rpmAtShifts) > 0.8 * redlineRpm && lowestAfterShift < 0.7 * redlineRpm);
        }
    }

    void theBrakeBecomesReverse() {
        ProvingGround ground = skidPad({}, Surface::Road, 60);
        ground.drive({-1}, 0.8);
        COMPARE_NEAR(ground.car().forwardSpeed(), 60 - 0.8 * 60, 2);
        ground.drive({-1}, 6);
        QCOMPARE(ground.car().gear, -1);
        COMPARE_NEAR(ground.car().forwardSpeed(), -0.3 * 95, 0.5);
    }

    void steeringRightTurnsRight() {
        ProvingGround ground = skidPad({}, Surface::Road, 40);
        ground.drive({0.3, 1}, 0.5);
        QVERIFY(glm::dot(ground.body().position - pad, rightOf({0, 0, 1})) > 2);
    }

    void noKeysHeldDownSpinOrRollIt() {
        for (const CarPreset preset : presets) {
            for (const double speed : {35.0, 60.0, specOf(preset).topSpeed}) {
                for (const double throttle : {-1.0, 0.0, 1.0}) {
                    const double slip = worstSlip(specOf(preset), speed, {throttle, 1});
                    QVERIFY2(
                        slip < 25,
                        fmt::format("preset {}, {} u/s, throttle {}: {}°", int(preset), speed, throttle, slip).c_str());
                }
            }
        }
    }

    void aKerbInAFastBendDoesNotRollIt() {
        const Level level = floorOf(Surface::Road, {blockSolid({pad}, {{-900, 0, 0}, {900, 1, 900}})});
        for (const CarPreset preset : presets) {
            for (int heading = 10; heading < 80; heading += 5) {
                ProvingGround ground(level, specOf(preset));
                ground.place(pad - Vec3{0, 0, 14}, heading, 75);
                double leastUpright = 1;
                ground.drive({1, -1}, 3, [&] { leastUpright = std::min(leastUpright, ground.body().upward().y); });
                QVERIFY2(leastUpright > 0.8, std::to_string(leastUpright).c_str());
            }
        }
    }

    void theHandbrakeSwingsTheTail() { QVERIFY(worstSlip({}, 70, {0, 1, true}) > 3 * worstSlip({}, 70, {0, 1})); }

    void thePresetsAndDrivesHandleDifferently() {
        const CarSpec hatch = specOf(CarPreset::Hatch);
        const CarSpec muscle = specOf(CarPreset::Muscle);
        QVERIFY(worstSlip(muscle, 40, {1, 1}) > 1.5 * worstSlip(hatch, 40, {1, 1}));
        QVERIFY(brakingDistance(muscle, Surface::Road) > 1.2 * brakingDistance(hatch, Surface::Road));

        const auto speedOnIce = [](Drive drive) {
            ProvingGround ground = skidPad({.drive = drive}, Surface::Ice);
            ground.drive({1}, 2);
            return ground.speed();
        };
        // Accelerating moves weight onto the rear wheels.
        QVERIFY(speedOnIce(Drive::All) > 1.7 * speedOnIce(Drive::Rear));
        QVERIFY(speedOnIce(Drive::Rear) > 1.1 * speedOnIce(Drive::Front));
    }

    void surfacesChangeGripAndGrassSlowsIt() {
        QVERIFY(brakingDistance({}, Surface::Ice) > 3 * brakingDistance({}, Surface::Road));
        ProvingGround ground = skidPad({}, Surface::Grass);
        ground.drive({1}, 10);
        QVERIFY(ground.speed() > 25 && ground.speed() < 45);
    }

    void inTheAirOnlyGravityActs() {
        ProvingGround ground = skidPad({}, Surface::Road, 50);
        ground.body().position.y = 100;
        ground.drive({1, 1, true}, 1);
        COMPARE_NEAR(ground.body().velocity, (Vec3{0, -gravity, 50}), 1e-9);
        COMPARE_NEAR(ground.body().angularVelocity, Vec3{0}, 1e-9);
    }

    void aRampLaunchesItTheSameAtAnyHeading() {
        std::vector<double> peaks;
        for (const double heading : {0.0, 37.0, 90.0, 200.5}) {
            Track track;
            track.ramps.put({"r", Cell{30, 30}.centre(), heading, 30, 20, 6});
            ProvingGround ground(baked(track).level);
            ground.place(Cell{30, 30}.centre() - headingVector(heading) * 10.0, heading, 80);
            double peak = 0;
            ground.drive({1}, 3, [&] { peak = std::max(peak, ground.body().position.y); });
            QVERIFY(ground.car().grounded() && ground.body().upward().y > 0.99);
            peaks.push_back(peak);
        }
        QVERIFY(peaks.front() > rideHeight + 6 + 2);
        COMPARE_NEAR(std::ranges::min(peaks), std::ranges::max(peaks), 0.05);
    }

    void inputsThatAreNotNumbersDoNoHarm() {
        ProvingGround ground = skidPad();
        ground.drive({std::nan(""), infinity}, 1);
        COMPARE_NEAR(flat(ground.body().position), pad, 1e-6);
    }
};

CHICANE_TEST(core_car_test, CarTest, QCoreApplication)
#include "car_test.moc"
