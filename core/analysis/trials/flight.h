#pragma once

#include "core/analysis/trials/trials.h"

namespace chicane::lab {

/// A car that is driven straight up the middle of a ramp. Its speed is that of its middle over the lip.
struct Flight {
    enum class Ending : std::uint8_t { OnRoad, OffRoad, Crash, Lost };

    Path path; ///< Of its middle, from the lip until it touches anything.
    Ending ending = Ending::Lost;
};

Flight flyOff(const Level& level, const CarSpec& spec, const RampOutline& ramp, double speed);

} // namespace chicane::lab
