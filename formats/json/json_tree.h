#pragma once

#include "core/model/basics/result.h"
#include "formats/json/json_value.h"

#include <memory_resource>
#include <vector>

namespace chicane {

inline constexpr int maxJsonDepth = 64;

/// A limit on the items of some lists together. It is kept while parsing, so that the memory is never taken.
struct JsonTally {
    std::vector<std::string_view> listKeys;
    std::size_t mostItems = 0;
    std::string refusal;
};

/// A parsed document, which cannot be changed. Its values share a few blocks of memory, so a large one is quick to
/// make and to drop.
class JsonTree {
public:
    /// UTF-8, with or without a byte-order mark and comments. It refuses a key that stands twice.
    Result<> parse(std::string_view text, const JsonTally& tally = {});
    const JsonValue& root() const { return m_root; }

private:
    std::string m_texts;
    std::pmr::monotonic_buffer_resource m_items;
    JsonValue m_root;
};

} // namespace chicane
