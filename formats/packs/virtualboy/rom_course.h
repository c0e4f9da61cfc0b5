#pragma once

#include "core/analysis/check.h"
#include "formats/packs/virtualboy/stage.h"

namespace chicane::vb {

/// Somewhere that the ROM puts the racer.
struct Spot {
    Placement placement;
    int station = 0;
    double speed = 0; ///< u/s
};

/// What acts on the ROM's racer along one station of the main way.
struct Piece {
    double room = 0;      ///< For the racer's middle, to each side.
    double beamSpeed = 0; ///< u/s; 0 with no beam.
    double beamLeft = 0;  ///< To the right of the middle.
    double beamRight = 0;
    std::optional<Spot> rescue; ///< In a gap, which has no floor.
    std::optional<Spot> exit;   ///< If it ends in a teleporter.
};

struct RomCourse {
    std::vector<Piece> pieces;                   ///< Beside the stations.
    std::vector<std::vector<RampOutline>> ramps; ///< Beside the segments.
    Problems problems;                           ///< Why the ROM could not finish it.
};

/// Rise over run.
inline constexpr double steepestGrade = 1.5;

RomCourse surveyForRom(const Level& level, const Stage& stage);

} // namespace chicane::vb
