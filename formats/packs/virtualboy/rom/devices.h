#pragma once

#include "core/level/level.h"
#include "formats/packs/virtualboy/rom/steps.h"

namespace chicane::vb {

/// A way from one of the course's stretches to another.
struct Link {
    int stretch = noIndex;
    int laps = 0; ///< That are gained by taking it: 1 over the line, and -1 back over it.
};

/// To a stretch whose start is about this far round the lap, as the stretch that the link leaves counts.
Link linkTo(const Stage& stage, int stretch, double distance);

/// Somewhere that the ROM puts the racer.
struct Spot {
    Placement placement;
    Link link;
    double speed = 0; ///< u/s; 0 keeps the racer's own.
};

/// A rectangle of the ground.
struct Strip {
    Placement start; ///< The middle of its near end.
    double length = 0;
    double room = 0; ///< To each side.
    double rise = 0;
};

/// Something that acts on the ROM's racer while its middle is over a strip.
struct Device {
    enum class Kind : std::uint8_t { Ramp, Wall, Field, Ride };

    Kind kind;
    Strip strip;
    Span heights{-infinity, infinity}; ///< Of the racer's wheels.
    Vec3 facing{0};                    ///< Of a force field.
    double strength = 0;               ///< u/s
    std::vector<Step> steps;           ///< Of a ride. A teleporter has none.
    std::optional<Spot> exit;
};

/// Between two of a ride's steps.
inline constexpr double secondsPerRideStep = secondsPerStep / 4;

inline bool isDrivable(const RampOutline& ramp) {
    return ramp.height <= steepestGrade * ramp.length;
}

/// For each stretch of the course, the ramps, walls, force fields and teleporters that a racer in it can meet.
std::vector<std::vector<Device>> devicesOf(const Level& level, const Stage& stage);

/// The last few pixels of a stretch, or with `way` -1 its first, as a racer that leaves it there crosses them.
Strip thresholdOf(const Stretch& stretch, int way);

} // namespace chicane::vb
