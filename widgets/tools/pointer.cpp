#include "widgets/tools/pointer.h"

#include "core/geometry/grid.h"

namespace chicane {
namespace {

double roundTo(double value, double step) {
    // Adding zero turns a negative zero into a plain one.
    return std::round(value / step) * step + 0.0;
}

} // namespace

Vec3 Pointer::snapped(const Vec3& point) const {
    const auto snap = [&](double value) {
        if (modifiers.testFlag(Qt::ControlModifier)) {
            return std::round(value * 100) / 100;
        }
        const double line = roundTo(value, cellSize / 2);
        return std::abs(line - value) < std::min(reach * 0.6, 8.0) ? line : roundTo(value, 1);
    };
    return {snap(point.x), point.y, snap(point.z)};
}

double Pointer::snappedHeading(const Vec3& direction) const {
    return wrapDegrees(roundTo(headingDegrees(direction), modifiers.testFlag(Qt::ControlModifier) ? 1 : 15));
}

} // namespace chicane
