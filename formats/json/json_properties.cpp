#include "formats/json/json_properties.h"

#include "core/model/limits.h"

namespace chicane {

JsonText propertiesJson(const Properties& properties) {
    JsonText::Members members;
    for (const auto& [name, value] : properties) {
        members.emplace_back(name, std::visit([](const auto& held) { return JsonText(held); }, value));
    }
    return JsonText::object(members);
}

Properties readProperties(const JsonNode& owner) {
    Properties properties;
    if (const std::optional<JsonNode> node = owner.find("properties")) {
        for (const std::string& name : node->keys()) {
            if (const std::optional<JsonNode> value = node->find(name)) {
                properties[name] = value->scalar();
            }
        }
        node->require(validate(properties));
    }
    return properties;
}

} // namespace chicane
