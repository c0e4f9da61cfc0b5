#pragma once

#include "core/model/arc_path.h"

#include <string_view>

namespace chicane {

enum class StuntKind : std::uint8_t { Loop, Corkscrew, WallRide, BankedTurn, QuarterPipe, Climb, Pipe, Jump };

constexpr std::array<std::string_view, 8> namesOf(StuntKind /*kind*/) {
    return {"loop", "corkscrew", "wall-ride", "banked-turn", "quarter-pipe", "climb", "pipe", "jump"};
}

/// A run of an arc road's pieces that are gaps, or else that are not plain. Nothing stores it.
struct Stunt {
    StuntKind kind = StuntKind::Jump;
    std::size_t firstPiece = 0;
    std::size_t endPiece = 0;
    std::size_t firstStation = 0; ///< Among the road's.
    std::size_t lastStation = 0;
    Box bounds;             ///< Of its lanes.
    bool isMagnetic = true; ///< All of it.
};

/// By what it does to a car, however it was made.
inline StuntKind kindOf(std::span<const ArcStation> stations) {
    double steepest = 0;
    double mostTilt = 0;
    double lowestNormal = 1;
    for (const ArcStation& station : stations) {
        if (station.curlDegrees != 0) {
            return StuntKind::Pipe;
        }
        steepest = std::max(steepest, std::abs(station.tangent.y));
        mostTilt = std::max(mostTilt, std::abs(station.right.y));
        lowestNormal = std::min(lowestNormal, station.normal().y);
    }
    if (lowestNormal < -0.5) {
        return steepest > 0.9 ? StuntKind::Loop : StuntKind::Corkscrew;
    }
    if (steepest > steepestPlainSine - 0.05) {
        return steepest > 0.95 || mostTilt > 0.5 ? StuntKind::QuarterPipe : StuntKind::Climb;
    }
    return mostTilt > 0.94 ? StuntKind::WallRide : StuntKind::BankedTurn;
}

/// Such as "wall ride".
inline std::string nounOf(StuntKind kind) {
    std::string noun(namesOf(kind)[static_cast<std::size_t>(kind)]);
    std::ranges::replace(noun, '-', ' ');
    return noun;
}

} // namespace chicane
