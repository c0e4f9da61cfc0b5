#include "formats/json/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chicane {
namespace {

JsonText enclose(char open, const std::vector<JsonText>& items, char close, bool tall) {
    std::string text(1, open);
    for (const JsonText& item : items) {
        const bool isFirst = text.size() == 1;
        if (!tall) {
            text.append(isFirst ? "" : ", ").append(item.text());
            continue;
        }
        text.append(isFirst ? "\n  " : ",\n  ");
        std::string_view rest = item.text();
        for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
            text.append(rest.substr(0, end + 1)).append("  ");
            rest.remove_prefix(end + 1);
        }
        text.append(rest);
    }
    text.append(tall && !items.empty() ? "\n" : "").push_back(close);
    return JsonText::verbatim(std::move(text));
}

std::vector<JsonText> keyed(const JsonText::Members& members) {
    return eachAsJson(members, [](const JsonText::Member& member) {
        return JsonText::verbatim(JsonText(member.first).text() + ": " + member.second.text());
    });
}

} // namespace

JsonText::JsonText(double number) : m_text(std::isfinite(number) ? fmt::format("{}", number) : "null") {
    // Readers take "-0" for the integer 0.
    if (m_text == "-0") {
        m_text.append(".0");
    }
}

JsonText::JsonText(std::string_view text)
    : m_text(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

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
    return enclose('{', keyed(members), '}', false);
}

JsonText JsonText::tallList(const std::vector<JsonText>& items) {
    return enclose('[', items, ']', true);
}

JsonText JsonText::tallObject(const Members& members) {
    return enclose('{', keyed(members), '}', true);
}

JsonText::Members withUnknown(JsonText::Members members, const std::map<std::string, std::string>& unknown) {
    for (const auto& [key, json] : unknown) {
        members.emplace_back(key, JsonText::verbatim(json));
    }
    return members;
}

} // namespace chicane
