#pragma once

#include "core/edits/tiles/generator.h"

namespace chicane {

enum class TrackStyle : std::uint8_t { City, Circuit, Rally, Stunt };

constexpr std::array<std::string_view, 4> namesOf(TrackStyle /*kind*/) {
    return {"city", "circuit", "rally", "stunt"};
}

/// In tiles' lengths of 68 u.
inline Range lengthRangeOf(TrackStyle style) {
    return style == TrackStyle::City ? generatedLengthRange : Range{style == TrackStyle::Rally ? 20.0 : 50.0, 500};
}

/// A city can be raced in any mode, and the others only in this one.
inline RaceMode modeOf(TrackStyle style) {
    return style == TrackStyle::Rally ? RaceMode::Sprint : RaceMode::Circuit;
}

/// A city is made of tiles. A circuit is an arc road with straights, sweeping bends, hairpins and a pit lane. A rally
/// is a dirt stage through hills. A stunt track is a lap of loops, jumps and wall rides. The same settings give the
/// same track on every platform.
Result<Track> generateTrack(const Assets& assets, TrackStyle style, const GeneratorSettings& settings);

} // namespace chicane
