#include "formats/json/json_outline.h"

#include <nlohmann/json.hpp>

namespace chicane {
namespace {

std::size_t endOfToken(std::string_view text, std::size_t begin) {
    const std::string_view rest = text.substr(begin);
    if (rest.starts_with("/*")) {
        return begin + rest.find("*/", 2) + 2;
    }
    if (rest.starts_with('"')) {
        std::size_t at = 1;
        while (rest[at] != '"') {
            at += rest[at] == '\\' ? 2 : 1;
        }
        return begin + at + 1;
    }
    return begin + std::min(rest.find_first_of(rest.starts_with("//") ? "\n" : ",]}/ \t\r\n"), rest.size());
}

/// So that two spellings of a value are one.
nlohmann::json parsed(std::string_view json) {
    return nlohmann::json::parse(json, nullptr, false, true);
}

std::string unquoted(std::string_view quoted) {
    const nlohmann::json value = parsed(quoted);
    return value.is_string() ? value.get<std::string>() : std::string(quoted);
}

} // namespace

JsonOutline::JsonOutline(std::string_view text) : m_text(text), m_values{{.range = {0, text.size()}}} {
    std::vector<Value*> open{&m_values.front()};
    std::string_view key;
    // The byte-order mark is passed over too.
    constexpr std::string_view filler = " \t\r\n,:\xEF\xBB\xBF";
    for (std::size_t at = text.find_first_not_of(filler); at < text.size(); at = text.find_first_not_of(filler, at)) {
        Value& parent = *open.back();
        const char first = text[at];
        const bool opens = first == '[' || first == '{';
        const bool closes = first == ']' || first == '}';
        const std::size_t end = opens || closes ? at + 1 : endOfToken(text, at);
        if (first == '/') {
            m_comments.push_back({{at, end}, &parent, parent.parts.size()});
        } else if (closes) {
            parent.range.end = end;
            open.pop_back();
        } else if (open.size() > 1 && text[parent.valueBegin] == '{' && key.empty()) {
            key = text.substr(at, end - at);
        } else {
            const std::size_t begin = key.empty() ? at : static_cast<std::size_t>(key.data() - text.data());
            m_values.push_back({{begin, end}, at, std::exchange(key, {}), &parent});
            parent.parts.push_back(&m_values.back());
            if (opens) {
                open.push_back(&m_values.back());
            }
        }
        at = end;
    }
}

bool JsonOutline::isBracketed(const Value& value) const {
    return m_text[value.valueBegin] == '[' || m_text[value.valueBegin] == '{';
}

std::string_view JsonOutline::textOf(const Value& value) const {
    return m_text.substr(value.valueBegin, value.range.end - value.valueBegin);
}

std::optional<std::array<int, 3>> JsonOutline::rowOf(const Value& value) const {
    constexpr std::size_t partsOfRow = 5;
    if (value.parent->quotedKey != R"("tiles")" || m_text[value.valueBegin] != '[' ||
        value.parts.size() != partsOfRow) {
        return std::nullopt;
    }
    const auto numberAt = [&](std::size_t part) {
        const nlohmann::json number = parsed(textOf(*value.parts[part]));
        return number.is_number() ? static_cast<int>(std::clamp(number.get<double>(), 0.0, 1e6)) : 0;
    };
    return std::array{numberAt(1), numberAt(2), numberAt(0)};
}

CommentStep JsonOutline::stepTo(const Value& parent, std::size_t part) const {
    const Value& value = *parent.parts[part];
    if (!value.quotedKey.empty()) {
        return {unquoted(value.quotedKey)};
    }
    if (const auto row = rowOf(value)) {
        return {.row = row};
    }
    const auto member = [&](std::string_view quotedKey) {
        const auto found = std::ranges::find(value.parts, quotedKey, &Value::quotedKey);
        return found == value.parts.end() ? std::string_view{} : textOf(**found);
    };
    for (const std::string_view name : {member(R"("id")"), member(R"("name")")}) {
        if (!name.empty()) {
            return {.name = unquoted(name), .isNamedItem = true};
        }
    }
    if (m_text[value.valueBegin] == '"') {
        return {unquoted(textOf(value)), static_cast<int>(part)};
    }
    std::string position;
    for (const nlohmann::json& number :
         parsed(m_text[value.valueBegin] == '[' ? textOf(value) : member(R"("position")"))) {
        position += number.is_number() ? nlohmann::json(number.get<double>()).dump() + " " : "";
    }
    return {position, static_cast<int>(part)};
}

} // namespace chicane
