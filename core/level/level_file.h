#pragma once

#include "core/level/level.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace chicane {

/// It rises only when an older reader that skipped what it does not know would play the level wrongly.
inline constexpr std::uint32_t levelFileVersion = 2;

/// A level in memory lists each solid, volume and ramp under every cell that it covers, so a small file of vast ones
/// could take any amount.
inline constexpr std::int64_t maxCoveredCells = 16'000'000;
/// Summed over those primitives.
std::int64_t coveredCells(const Level& level);

/// The same level always gives the same bytes. docs/packs.md has the layout.
std::vector<std::uint8_t> writeLevel(const Level& level);

/// Of all that a race on the level depends on. Names, properties, meshes and lights are not part of it.
std::uint32_t raceChecksum(const Level& level);

/// Not a tl::expected, because a game links this with no library but glm.
struct LevelReading {
    std::optional<Level> level;
    std::string error; ///< Why there is no level.
};

LevelReading readLevel(std::span<const std::uint8_t> bytes);

/// The CRC-32 of ZIP and PNG.
std::uint32_t crc32(std::span<const std::uint8_t> bytes);

} // namespace chicane
