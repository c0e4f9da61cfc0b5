#include "formats/json/json_properties.h"

#include "core/model/limits.h"
#include "core/model/typed_values.h"

namespace chicane {

JsonText valueJson(const PropertyValue& value) {
    return std::visit([](const auto& held) { return JsonText(held); }, value);
}

JsonText colourJson(const Colour& colour) {
    return JsonText::list({int{colour.red}, int{colour.green}, int{colour.blue}});
}

PropertyValue readValue(const JsonNode& node) {
    const bool isColour =
        node.isList() && node.items().size() == 3 && std::ranges::all_of(node.items(), &JsonNode::isNumber);
    return isColour ? textOfColour(node.colour()) : node.scalar();
}

JsonText propertiesJson(const Properties& properties) {
    JsonText::Members members;
    for (const auto& [name, value] : properties) {
        members.emplace_back(name, valueJson(value));
    }
    return JsonText::object(members);
}

Properties readProperties(const JsonNode& owner) {
    Properties properties;
    if (const std::optional<JsonNode> node = owner.find("properties")) {
        for (const std::string& name : node->keys()) {
            if (const std::optional<JsonNode> value = node->find(name)) {
                properties[name] = readValue(*value);
            }
        }
        node->require(validate(properties));
    }
    return properties;
}

} // namespace chicane
