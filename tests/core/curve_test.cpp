#include "core/geometry/portable_math.h"
#include "core/geometry/random.h"
#include "core/level/beam_path.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr Vec3 alongX{1, 0, 0};
constexpr Vec3 alongZ{0, 0, 1};

Vec3 randomDirection(Random& random) {
    return glm::normalize(Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
}

} // namespace

class CurveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesTheReferenceValues() {
        struct Case {
            ChainPoint from, to;
            Vec3 quarter, half;
            double length, quarterLengthT, leastRadius;
        };
        const ChainPoint origin{{0, 0, 0}, alongZ};
        const std::vector<Case> cases{
            {{{34, 0, 0}, alongZ},
             {{0, 0, 34}, -alongX},
             {31.411904, 0, 13.011237},
             {24.041631, 0, 24.041631},
             53.407075,
             0.25,
             34},
            {origin, {{68, 0, 68}, alongZ}, {11.611086, 0, 21.722814}, {34, 0, 34}, 102.181149, 0.250737, 22.67},
            {origin, {{68, 0, 0}, alongZ}, {15.599333, 0, 10.423141}, {34, 0, 0}, 86.053270, 0.248044, 10.12},
            {origin, {{0, 0, 68}, alongX}, {-5.055864, 0, 16.666950}, {-14.083261, 0, 34}, 81.153078, 0.286118, 16.2},
            {origin,
             {{68, 20, 68}, alongX},
             {5.071081, 3.067579, 26.505835},
             {19.523215, 10, 48.476785},
             109.499646,
             0.250018,
             59.97},
        };
        for (const Case& expected : cases) {
            const ArcPiece piece(expected.from, expected.to);
            COMPARE_NEAR(piece.at(0.25), expected.quarter, 1e-6);
            COMPARE_NEAR(piece.at(0.5), expected.half, 1e-6);
            COMPARE_NEAR(piece.length(), expected.length, 1e-6);
            COMPARE_NEAR(piece.parameterAt(expected.length / 4), expected.quarterLengthT, 1e-6);
            COMPARE_NEAR(piece.leastRadius(), expected.leastRadius, 0.05);
        }
    }

    void circlesAreExactInAnyPlane() {
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const double radius = random.between(1, 3000);
            const double sweep = random.between(1, 299) * pi / 180;
            const Vec3 centre = randomDirection(random) * 1000.0;
            const Vec3 first = randomDirection(random);
            const Vec3 second = glm::normalize(glm::cross(first, randomDirection(random)));
            const ChainPoint from{centre + first * radius, second * 60.0};
            const Vec3 end = centre + (first * std::cos(sweep) + second * std::sin(sweep)) * radius;
            const ArcPiece piece(from, {end, circleVelocity(from, end)});
            for (int sample = 0; sample <= 20; ++sample) {
                const double angle = sweep * sample / 20;
                const Vec3 onCircle = centre + (first * std::cos(angle) + second * std::sin(angle)) * radius;
                COMPARE_NEAR(piece.at(sample / 20.0), onCircle, 1e-9 * radius);
            }
            COMPARE_NEAR(piece.leavingRadius(), radius, 1e-9 * radius);
            COMPARE_NEAR(piece.arrivingRadius(), radius, 1e-9 * radius);
        }
    }

    void meetsBothEndsAndIsTheSameReversed() {
        Random random(2);
        for (int trial = 0; trial < 300; ++trial) {
            const ChainPoint from{randomDirection(random) * 50.0, randomDirection(random)};
            const ChainPoint to{randomDirection(random) * 90.0, randomDirection(random)};
            if (pieceFault(from, to) != PieceFault::None) {
                continue;
            }
            const ArcPiece piece(from, to);
            const ArcPiece reversed({to.position, -to.velocity}, {from.position, -from.velocity});
            COMPARE_NEAR(piece.at(1), to.position, 1e-9);
            COMPARE_NEAR(piece.frameAt(0).tangent, from.velocity, 1e-6);
            COMPARE_NEAR(piece.frameAt(1).tangent, to.velocity, 1e-6);
            COMPARE_NEAR(piece.at(0.3), reversed.at(0.7), 1e-9);
        }
    }

    void aStraightPieceHasNoRadius() {
        const ArcPiece piece({{5000, 6, 0}, alongZ}, {{5000, 6, 200}, alongZ});
        COMPARE_NEAR(piece.length(), 200, 1e-6);
        QCOMPARE(piece.leastRadius(), infinity);
    }

    void degeneratePiecesAreNamed() {
        const ChainPoint from{{0, 0, 0}, alongZ};
        const auto bentBy = [](double degrees) {
            return Vec3{portable::sinDegrees(degrees), 0, portable::cosDegrees(degrees)};
        };
        QCOMPARE(pieceFault(from, from), PieceFault::SamePlace);
        QCOMPARE(pieceFault(from, {alongZ, Vec3{0}}), PieceFault::NoSpeed);
        QCOMPARE(pieceFault(from, {alongZ, -alongZ}), PieceFault::TurnsBack);
        QCOMPARE(pieceFault(from, {alongZ, bentBy(151)}), PieceFault::TurnsBack);
        QCOMPARE(pieceFault(from, {alongZ, bentBy(150)}), PieceFault::None);
    }

    void portableMathsAgreesWithTheLibrary() {
        Random random(3);
        for (int trial = 0; trial < 5000; ++trial) {
            const double x = random.between(-7, 7);
            const double y = random.between(-7, 7);
            COMPARE_NEAR(portable::sin(x), std::sin(x), 1e-15);
            COMPARE_NEAR(portable::cos(x), std::cos(x), 1e-15);
            COMPARE_NEAR(portable::atan2(y, x), std::atan2(y, x), 2e-15);
            COMPARE_NEAR(portable::exp(x) / std::exp(x), 1, 2e-15);
        }
        QCOMPARE(portable::cosDegrees(270), 0.0);
        QCOMPARE(portable::sinDegrees(-450), -1.0);
    }
};

CHICANE_TEST(core_curve_test, CurveTest, QCoreApplication)
#include "curve_test.moc"
