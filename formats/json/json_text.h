#pragma once

#include "core/geometry/vec.h"

#include "core/model/basics/unknown_keys.h"

#include <concepts>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace chicane {

/// JSON whose layout the writer chooses, line by line, so that people can read and merge it. Numbers take the
/// shortest spelling that reads back exactly, in any locale.
class JsonText {
public:
    using Member = std::pair<std::string, JsonText>;
    using Members = std::vector<Member>;

    /// Not finite gives null.
    JsonText(double number);
    JsonText(std::integral auto number) : m_text(std::to_string(number)) {}
    JsonText(bool flag) : m_text(flag ? "true" : "false") {}
    JsonText(std::string_view text);
    JsonText(const std::string& text) : JsonText(std::string_view(text)) {}
    JsonText(const char* text) : JsonText(std::string_view(text)) {}
    JsonText(const Vec3& vector);

    /// The text must be JSON already.
    static JsonText verbatim(std::string json);
    static JsonText list(const std::vector<JsonText>& items);
    static JsonText object(const Members& members);
    /// These two give each item a line of its own.
    static JsonText tallList(const std::vector<JsonText>& items);
    static JsonText tallObject(const Members& members);

    const std::string& text() const { return m_text; }
    std::string document() const { return m_text + '\n'; }

private:
    JsonText() = default;

    std::string m_text;
};

/// The JSON of each item of a range.
template <typename Range, typename Convert>
std::vector<JsonText> eachAsJson(const Range& range, Convert&& convert) {
    std::vector<JsonText> items;
    items.reserve(std::size(range));
    for (const auto& item : range) {
        items.emplace_back(convert(item));
    }
    return items;
}

/// Adds keys that were read and not understood, whose values are JSON already.
JsonText::Members withUnknown(JsonText::Members members, const UnknownKeys& unknown);

} // namespace chicane
