#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// The framing of a binary level: numbers, sizes and sections. docs/packs.md describes it.
namespace chicane::levelfile {

using Bytes = std::span<const std::uint8_t>;
using FieldTag = std::uint8_t;

inline constexpr std::array<std::uint8_t, 8> magic{'C', 'H', 'I', 'C', 'L', 'V', 'L', 0};
inline constexpr std::size_t headerBytes = 32;
inline constexpr std::size_t sectionAlignment = 16;

inline std::size_t paddingAfter(std::uint64_t size) {
    return (sectionAlignment - size % sectionAlignment) % sectionAlignment;
}

struct Section {
    std::string tag;
    Bytes contents;
};

/// After the first fault it reads zeros, so callers check once, at the end.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes) : m_rest(bytes) {}

    const std::string& error() const { return m_error; }
    /// What is left of the innermost `within`.
    Bytes rest() const { return m_rest; }

    bool require(bool holds, std::string_view fault) {
        if (!holds && m_error.empty()) {
            m_error = std::string("the level is damaged: ").append(fault);
            m_rest = {};
        }
        return m_error.empty();
    }

    Bytes take(std::uint64_t size) {
        if (!require(size <= m_rest.size(), "it ends too soon")) {
            return {};
        }
        return std::exchange(m_rest, m_rest.subspan(size)).first(size);
    }

    template <std::integral Number>
    Number number() {
        std::uint64_t value = 0;
        int shift = 0;
        for (const std::uint8_t byte : take(sizeof(Number))) {
            value |= std::uint64_t{byte} << shift;
            shift += 8;
        }
        return static_cast<Number>(value);
    }

    /// A size in LEB128, and that many bytes.
    Bytes takeSized() {
        std::uint64_t size = 0;
        for (int shift = 0; require(shift < 56, "a size is too long"); shift += 7) {
            const auto byte = number<std::uint8_t>();
            size |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                break;
            }
        }
        return take(size);
    }

    Section takeSection() {
        const Bytes tag = take(4);
        take(4);
        const Bytes contents = take(number<std::uint64_t>());
        take(paddingAfter(contents.size()));
        return {{tag.begin(), tag.end()}, contents};
    }

    /// Reads from these bytes for the length of the call. Whatever it leaves of them is skipped.
    void within(Bytes bytes, auto&& read) {
        if (m_error.empty()) {
            const Bytes after = std::exchange(m_rest, bytes);
            read();
            m_rest = m_error.empty() ? after : m_rest;
        }
    }

    /// Calls readItem that often, or until a fault. Memory is thus taken only for items that are really there.
    void repeat(std::uint32_t count, auto&& readItem) {
        for (; count > 0 && m_error.empty(); --count) {
            readItem();
        }
    }

private:
    Bytes m_rest;
    std::string m_error;
};

class ByteWriter {
public:
    std::vector<std::uint8_t> finish() { return std::exchange(m_bytes, {}); }

    void append(const auto& bytes) { m_bytes.insert(m_bytes.end(), bytes.begin(), bytes.end()); }

    template <std::integral Number>
    void number(Number value) {
        for (std::size_t byte = 0; byte < sizeof(Number); ++byte) {
            m_bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * byte)));
        }
    }

    /// Puts the size of what `write` adds in front of it, in LEB128.
    void sized(auto&& write) {
        std::size_t place = m_bytes.size();
        m_bytes.push_back(0);
        write();
        std::size_t size = m_bytes.size() - place - 1;
        for (; size >= 0x80; size >>= 7) {
            m_bytes.insert(m_bytes.begin() + static_cast<std::ptrdiff_t>(place++),
                           static_cast<std::uint8_t>(size | 0x80));
        }
        m_bytes[place] = static_cast<std::uint8_t>(size);
    }

    void field(FieldTag tag, auto&& write) {
        number(tag);
        sized(write);
    }

    void section(std::string_view tag, Bytes contents) {
        append(tag);
        number(std::uint32_t{0});
        number(std::uint64_t{contents.size()});
        append(contents);
        m_bytes.resize(m_bytes.size() + paddingAfter(contents.size()));
    }

private:
    std::vector<std::uint8_t> m_bytes;
};

} // namespace chicane::levelfile
