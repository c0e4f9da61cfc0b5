#include "formats/json/json_value.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace chicane {
namespace {

nlohmann::json copyOf(const auto& scalar) {
    return scalar;
}

nlohmann::json copyOf(const JsonValue::List& items) {
    nlohmann::json list = nlohmann::json::array();
    for (const JsonValue& item : items) {
        list.push_back(item.editableCopy());
    }
    return list;
}

nlohmann::json copyOf(const JsonValue::Object& members) {
    nlohmann::json object = nlohmann::json::object();
    for (const JsonMember& member : members) {
        object.emplace(member.key, member.value.editableCopy());
    }
    return object;
}

} // namespace

std::optional<double> JsonValue::number() const {
    if (const auto* natural = as<std::uint64_t>()) {
        return static_cast<double>(*natural);
    }
    if (const auto* negative = as<std::int64_t>()) {
        return static_cast<double>(*negative);
    }
    const auto* real = as<double>();
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

const JsonMember* JsonValue::member(std::string_view key) const {
    const Object members = as<Object>() != nullptr ? *as<Object>() : Object{};
    const auto found = std::ranges::lower_bound(members, key, {}, &JsonMember::key);
    return found != members.end() && found->key == key ? &*found : nullptr;
}

nlohmann::json JsonValue::editableCopy() const {
    return std::visit([](const auto& value) { return copyOf(value); }, content);
}

} // namespace chicane
