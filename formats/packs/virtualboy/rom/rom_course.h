#pragma once

#include "core/analysis/check.h"
#include "formats/packs/virtualboy/rom/devices.h"

namespace chicane::vb {

/// What acts on the ROM's racer along one stretch of the course.
struct Piece {
    double room = 0; ///< For the racer's middle, to each side.
    Surface surface = Surface::Road;
    double beamSpeed = 0; ///< u/s; 0 with no beam, and negative against the route.
    double beamGrip = 0;  ///< 1/s
    Span beamAcross;      ///< To the right of the middle.
    Link next;
    Link previous;
    std::vector<Link> beside; ///< To those that overlap it, as at a fork or inside a corner.
    std::vector<Device> devices;
    /// In a gap, which has no floor: where a racer starts again on the way out, and on the way home.
    std::array<std::optional<Spot>, 2> rescues;
};

struct RomCourse {
    std::vector<Piece> pieces; ///< Beside the stretches.
    Problems problems;
};

RomCourse surveyForRom(const Level& level, const Stage& stage);

} // namespace chicane::vb
