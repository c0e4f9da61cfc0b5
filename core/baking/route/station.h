#pragma once

#include "core/baking/route/corridor.h"
#include "core/baking/route/stunt_spot.h"
#include <optional>

namespace chicane {

/// A cross-section of the route, on which the racing line has a point.
struct Station {
    Vec3 centre;
    double width;
    std::int32_t edge = noIndex; ///< That it lies on or begins.
    std::int32_t previous = noIndex;
    std::int32_t next = noIndex;
    Vec3 right{-1, 0, 0};
    Corridor corridor;
    double offset = 0;
    std::int32_t teleportsTo = noIndex; ///< At a teleporter the line ends, and begins again there.
    Vec3 course{0};                     ///< Of an arc road, if it lies on that one's own centre line.
    std::optional<StuntSpot> stunt;

    Vec3 at(double toRight) const { return centre + right * toRight; }
    Vec3 position() const { return at(offset); }
    bool isInner() const { return previous != noIndex && next != noIndex; }
    bool isOnCurve() const { return course != Vec3{0}; }
};

} // namespace chicane
