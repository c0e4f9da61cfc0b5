#include "core/level/romfs_reader.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace chicane::romfs {
namespace {

using Bytes = std::span<const std::uint8_t>;

/// Empty if any of it lies outside.
Bytes slice(Bytes bytes, std::uint64_t offset, std::uint64_t size) {
    return offset <= bytes.size() && size <= bytes.size() - offset ? bytes.subspan(offset, size) : Bytes{};
}

template <typename Number>
Number numberAt(Bytes bytes, std::uint64_t offset) {
    const Bytes field = slice(bytes, offset, sizeof(Number));
    Number number = 0;
    for (std::size_t index = 0; index < field.size(); ++index) {
        number |= Number{field[index]} << (8 * index);
    }
    return field.empty() ? std::numeric_limits<Number>::max() : number;
}

/// One of the image's two tables, with its hash table.
struct Index {
    Bytes buckets;
    Bytes entries;
    std::uint32_t entryBytes;

    static Index at(Bytes image, std::uint64_t headerOffset, std::uint32_t entryBytes) {
        const auto region = [&](std::uint64_t field) {
            return slice(image, numberAt<std::uint64_t>(image, field), numberAt<std::uint64_t>(image, field + 8));
        };
        return {region(headerOffset), region(headerOffset + 16), entryBytes};
    }

    std::uint32_t find(std::uint32_t parent, std::string_view name) const {
        const std::uint64_t count = buckets.size() / 4;
        std::uint64_t entry = count == 0 ? none : numberAt<std::uint32_t>(buckets, hashOf(parent, name) % count * 4);
        // A damaged chain may be a loop.
        for (std::size_t left = entries.size() / entryBytes; entry != none && left > 0; --left) {
            const Bytes stored =
                slice(entries, entry + entryBytes, numberAt<std::uint32_t>(entries, entry + entryBytes - 4));
            const std::string_view storedName(reinterpret_cast<const char*>(stored.data()), stored.size());
            if (numberAt<std::uint32_t>(entries, entry) == parent && storedName == name) {
                return static_cast<std::uint32_t>(entry);
            }
            entry = numberAt<std::uint32_t>(entries, entry + entryBytes - 8);
        }
        return none;
    }
};

} // namespace

std::uint32_t hashOf(std::uint32_t parent, std::string_view name) {
    std::uint32_t hash = parent ^ 123456789U;
    for (const char letter : name) {
        hash = std::rotr(hash, 5) ^ static_cast<std::uint8_t>(letter);
    }
    return hash;
}

Lookup findFile(Bytes image, std::string_view path) {
    const Index folders = Index::at(image, 0x08, folderEntryBytes);
    const Index files = Index::at(image, 0x28, fileEntryBytes);
    if (numberAt<std::uint64_t>(image, 0) != headerBytes || folders.entries.empty() || files.entries.empty()) {
        return {Lookup::Outcome::NotAnImage};
    }
    std::uint32_t folder = 0;
    for (std::size_t slash = path.find('/'); slash != std::string_view::npos && folder != none;
         slash = path.find('/')) {
        folder = folders.find(folder, path.substr(0, slash));
        path.remove_prefix(slash + 1);
    }
    const std::uint64_t entry = folder == none ? none : files.find(folder, path);
    if (entry == none) {
        return {Lookup::Outcome::NoSuchFile};
    }
    const auto size = numberAt<std::uint64_t>(files.entries, entry + 0x10);
    const std::uint64_t offset =
        numberAt<std::uint64_t>(image, 0x48) + numberAt<std::uint64_t>(files.entries, entry + 0x08);
    const Bytes contents = slice(image, offset, size);
    return {contents.size() == size ? Lookup::Outcome::Found : Lookup::Outcome::Damaged, contents};
}

} // namespace chicane::romfs
