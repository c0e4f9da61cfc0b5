#pragma once

#include "core/edits/tiles/generator.h"

namespace chicane {

enum class TrackStyle : std::uint8_t { City, Circuit };

constexpr std::array<std::string_view, 2> namesOf(TrackStyle /*kind*/) {
    return {"city", "circuit"};
}

/// In tiles' lengths of 68 u.
inline constexpr Range circuitLengthRange{50, 500};

/// A city is made of tiles. A circuit is an arc road with straights, sweeping bends, hairpins and a pit lane. The same
/// settings give the same track on every platform.
Result<Track> generateTrack(const Assets& assets, TrackStyle style, const GeneratorSettings& settings);

} // namespace chicane
