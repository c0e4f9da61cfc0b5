#pragma once

#include "core/analysis/trials/trials.h"

#include <string_view>

namespace chicane::lab {

enum class TroubleKind : std::uint8_t { Water, Crash, Stall, Respawn, MissedGate };

constexpr std::array<std::string_view, 5> namesOf(TroubleKind /*kind*/) {
    return {"water", "crash", "stall", "respawn", "missed-gate"};
}

struct Incident {
    TroubleKind kind;
    Vec3 position;
    int run = 0;
};

/// A place where the same thing goes wrong for many drivers.
struct TroubleSpot {
    TroubleKind kind;
    Vec3 position;
    double share = 1; ///< Of the runs.
};

struct Trouble {
    std::vector<Incident> incidents; ///< Every one, for a heat map.
    std::vector<TroubleSpot> spots;
};

/// From lone laps by each skill in each preset and the track's own car, with seeded lapses of steering.
Trouble findTrouble(const Level& level, const Task& task);

} // namespace chicane::lab
