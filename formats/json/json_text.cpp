#include "formats/json/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chicane {
namespace {

std::string_view valueOf(const JsonText& item) {
    return item.text();
}

std::string_view valueOf(const JsonText::Member& member) {
    return member.second.text();
}

void appendIndented(std::string& text, std::string_view lines) {
    for (std::size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
        text.append(lines.substr(0, end + 1)).append("  ");
        lines.remove_prefix(end + 1);
    }
    text.append(lines);
}

template <typename Item>
JsonText enclose(char open, const std::vector<Item>& items, char close, bool tall) {
    std::size_t bytes = 0;
    for (const Item& item : items) {
        bytes += valueOf(item).size();
    }
    std::string text(1, open);
    // With room for the layout, since growing would copy the megabytes of a large map.
    text.reserve(bytes + bytes / 4);
    for (const Item& item : items) {
        if (text.size() > 1) {
            text.append(tall ? "," : ", ");
        }
        text.append(tall ? "\n  " : "");
        if constexpr (std::is_same_v<Item, JsonText::Member>) {
            text.append(JsonText(item.first).text()).append(": ");
        }
        if (tall) {
            appendIndented(text, valueOf(item));
        } else {
            text.append(valueOf(item));
        }
    }
    text.append(tall && !items.empty() ? "\n" : "").push_back(close);
    return JsonText::verbatim(std::move(text));
}

} // namespace

JsonText::JsonText(double number) : m_text(std::isfinite(number) ? fmt::format("{}", number) : "null") {
    // Readers take "-0" for the integer 0.
    if (m_text == "-0") {
        m_text.append(".0");
    }
}

JsonText::JsonText(std::string_view text) {
    // Nearly all are keys and ids, and setting up the library's writer takes longer than writing one.
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    m_text = std::ranges::all_of(text, isPlain)
                 ? '"' + std::string(text) + '"'
                 : nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

JsonText::JsonText(const Vec3& vector) : JsonText(list({vector.x, vector.y, vector.z})) {}

JsonText JsonText::verbatim(std::string json) {
    JsonText result;
    result.m_text = std::move(json);
    return result;
}

JsonText JsonText::list(const std::vector<JsonText>& items) {
    return enclose('[', items, ']', false);
}

JsonText JsonText::object(const Members& members) {
    return enclose('{', members, '}', false);
}

JsonText JsonText::tallList(const std::vector<JsonText>& items) {
    return enclose('[', items, ']', true);
}

JsonText JsonText::tallObject(const Members& members) {
    return enclose('{', members, '}', true);
}

JsonText::Members withUnknown(JsonText::Members members, const UnknownKeys& unknown) {
    const std::size_t known = members.size();
    for (const auto& [key, value] : unknown) {
        if (std::ranges::count(std::span(members).first(known), key, &JsonText::Member::first) == 0) {
            members.emplace_back(key, JsonText::verbatim(value.json));
        }
    }
    return members;
}

} // namespace chicane
