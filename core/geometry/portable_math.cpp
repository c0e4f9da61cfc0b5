#include "core/geometry/portable_math.h"

#include "core/geometry/vec.h"

#include <array>

namespace chicane::portable {
namespace {

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = coefficients.back();
    for (std::size_t power = Count - 1; power-- > 0;) {
        sum = sum * x + coefficients[power];
    }
    return sum;
}

/// Taylor coefficients sign^k / (first + stride * k)!.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride, double sign) {
    std::array<double, Count> coefficients{};
    double term = 1;
    int factor = first;
    for (double& coefficient : coefficients) {
        coefficient = term;
        for (int step = 0; step < stride; ++step) {
            term /= ++factor;
        }
        term *= sign;
    }
    return coefficients;
}

constexpr auto sineSeries = inverseFactorials<9>(1, 2, -1);
constexpr auto cosineSeries = inverseFactorials<9>(0, 2, -1);
constexpr auto exponentialSeries = inverseFactorials<15>(0, 1, 1);

constexpr auto arctangentSeries = [] {
    std::array<double, 12> coefficients{};
    for (int k = 0; k < 12; ++k) {
        coefficients[k] = (k % 2 == 0 ? 1.0 : -1.0) / (2 * k + 1);
    }
    return coefficients;
}();

/// The sine of a whole number of quarter turns plus at most an eighth of a turn.
double sinOfQuarters(double quarters, double radians) {
    const double quadrant = quarters - 4 * std::floor(quarters / 4);
    const double square = radians * radians;
    const bool even = quadrant == 0 || quadrant == 2;
    const double value = even ? radians * polynomial(sineSeries, square) : polynomial(cosineSeries, square);
    return quadrant < 2 ? value : 0 - value;
}

double shiftedSin(double radians, double extraQuarters) {
    const double quarters = std::floor(radians / (pi / 2) + 0.5);
    return sinOfQuarters(quarters + extraQuarters, radians - quarters * (pi / 2));
}

double shiftedSinDegrees(double degrees, double extraQuarters) {
    const double quarters = std::floor(degrees / 90 + 0.5);
    return sinOfQuarters(quarters + extraQuarters, (degrees - quarters * 90) * (pi / 180));
}

double atanUpToOne(double ratio) {
    // Halving the angle twice brings it to where the series is short.
    for (int halving = 0; halving < 2; ++halving) {
        ratio /= 1 + std::sqrt(1 + ratio * ratio);
    }
    return 4 * ratio * polynomial(arctangentSeries, ratio * ratio);
}

} // namespace

double sin(double radians) {
    return shiftedSin(radians, 0);
}

double cos(double radians) {
    return shiftedSin(radians, 1);
}

SinAndCos sinAndCos(double radians) {
    if (std::abs(radians) < 0.78) {
        return {radians * polynomial(sineSeries, radians * radians), polynomial(cosineSeries, radians * radians)};
    }
    return {sin(radians), cos(radians)};
}

double sinDegrees(double degrees) {
    return shiftedSinDegrees(degrees, 0);
}

double cosDegrees(double degrees) {
    return shiftedSinDegrees(degrees, 1);
}

double atan2(double y, double x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    double angle = rise <= run ? atanUpToOne(rise / run) : pi / 2 - atanUpToOne(run / rise);
    if (x < 0) {
        angle = pi - angle;
    }
    return y < 0 ? -angle : angle;
}

double exp(double x) {
    constexpr double ln2 = 0.693147180559945309417;
    const double bounded = std::clamp(x, -700.0, 700.0);
    const double doublings = std::floor(bounded / ln2 + 0.5);
    return std::ldexp(polynomial(exponentialSeries, bounded - doublings * ln2), static_cast<int>(doublings));
}

double sinc(double x) {
    return std::abs(x) < pi / 4 ? polynomial(sineSeries, x * x) : sin(x) / x;
}

} // namespace chicane::portable
