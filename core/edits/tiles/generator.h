#pragma once

#include "core/model/limits.h"

namespace chicane {

struct GeneratorSettings {
    std::uint64_t seed = 1;
    RaceMode mode = RaceMode::Circuit;
    int length = 60; ///< Road tiles.
    double curviness = 0.5;
    double jumpsPerHundredTiles = 3;
};

inline constexpr Range generatedLengthRange{12, 10'000};
inline constexpr Range curvinessRange{0, 1};
inline constexpr Range jumpFrequencyRange{0, 15};

/// An ordinary track, with scenery. The same settings give the same track on every platform.
Result<Track> generateTrack(const Assets& assets, const GeneratorSettings& settings);

} // namespace chicane
