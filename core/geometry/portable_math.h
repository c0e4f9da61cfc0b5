#pragma once

/// The standard library's transcendentals differ between platforms in their last bits. These use only the
/// operations that IEEE 754 defines exactly, so a race gives the same result everywhere.
namespace chicane::portable {

double sin(double radians);
double cos(double radians);

struct SinAndCos {
    double sine;
    double cosine;
};

/// The same as those two, and quicker within an eighth of a turn.
SinAndCos sinAndCos(double radians);

/// Exact at multiples of 90 degrees, so turned tiles meet without a gap.
double sinDegrees(double degrees);
double cosDegrees(double degrees);
double atan2(double y, double x);
double exp(double x);
/// sin(x) / x, and 1 at 0.
double sinc(double x);

} // namespace chicane::portable
