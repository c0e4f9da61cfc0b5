#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// Reads a Switch pack where there is no libnx to mount it.
namespace chicane::romfs {

inline constexpr std::uint32_t none = 0xFFFFFFFF;
inline constexpr std::uint64_t headerBytes = 0x50;
inline constexpr std::uint32_t folderEntryBytes = 0x18;
inline constexpr std::uint32_t fileEntryBytes = 0x20;

std::uint32_t hashOf(std::uint32_t parent, std::string_view name);

struct Lookup {
    enum class Outcome : std::uint8_t { Found, NotAnImage, NoSuchFile, Damaged };

    Outcome outcome;
    std::span<const std::uint8_t> bytes; ///< Within the image. Empty unless it was found.
};

/// Through the image's hash tables, as the console does.
Lookup findFile(std::span<const std::uint8_t> image, std::string_view path);

} // namespace chicane::romfs
