#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace chicane {

struct UnknownValue {
    std::string json;
    std::string likelyMeant; ///< A known key that the unknown one looks like a misspelling of.

    bool operator==(const UnknownValue& other) const { return json == other.json; }
};

/// Keys of a file that this version does not know, to be written back.
using UnknownKeys = std::map<std::string, UnknownValue>;

/// The known key that is a slip of the fingers away, or else nothing.
std::string_view likelyMeant(std::string_view key, std::span<const std::string_view> known);

/// "the key "widht" is ignored. Did you mean "width"?"
std::string describeMisspelling(const UnknownKeys::value_type& entry);
/// That, for each key that looks misspelt.
std::vector<std::string> misspellingsIn(const UnknownKeys& keys);

} // namespace chicane
