#pragma once

#include "formats/packs/virtualboy/stage/stage.h"

namespace chicane::vb {

inline constexpr double romTicksPerSecond = 50;

/// A place on a way that a car of the ROM follows by itself.
struct Step {
    Placement placement; ///< Of the ground under the car, or of its wheels in the air.
    double progress = 0; ///< Round the lap, and on through later ones.
    int station = 0;
};

struct Steps {
    std::vector<Step> all;
    /// On a circuit, the step that follows the last, a lap further on.
    std::optional<std::size_t> again;
};

/// Between two of a rival's steps.
inline constexpr double secondsPerStep = 10 / romTicksPerSecond;

/// The races of the ROM's three rivals, as the simulation's ace, club driver and novice drive the racing line. The last
/// place on the grid is left for the player.
std::vector<Steps> rivalsOn(const Level& level, const Course& course);

} // namespace chicane::vb
