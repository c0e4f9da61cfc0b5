#include "formats/track/type_json.h"

#include "core/model/typed_values.h"
#include "formats/json/json_properties.h"

namespace chicane {
namespace {

void readShape(const JsonNode& node, TypeSpec& type) {
    const std::vector<std::string> keys = node.isObject() ? node.keys() : std::vector<std::string>{};
    const std::string word = node.isText() ? node.text() : keys.size() == 1 ? keys.front() : "";
    if (word == "point" || word == "path") {
        type.shape = word == "point" ? ObjectShape::Point : ObjectShape::Path;
    } else if (word == "box" && node.isObject()) {
        type.shape = ObjectShape::Box;
        type.size = node["box"].vector();
    } else if (word == "sphere" && node.isObject()) {
        type.shape = ObjectShape::Sphere;
        type.size = Vec3{2 * node["sphere"].number()};
    } else {
        node.refuse(R"(it must be "point", "path", {"box": [width, height, length]} or {"sphere": radius})");
    }
}

void readProperty(const JsonNode& node, TypeSpec& type) {
    PropertySpec property{node["name"].text(), node["type"].choice<PropertyType>()};
    node.read("min", property.least);
    node.read("max", property.most);
    node.read("unit", property.unit);
    node.forEach("choices", [&](const JsonNode& choice) { property.choices.push_back(choice.text()); });
    const std::optional<JsonNode> usual = node.find("default");
    property.usual = usual ? readValue(*usual) : plainValueFor(property);
    if (UnknownKeys unknown = node.keysOtherThan({"name", "type", "min", "max", "unit", "choices", "default"});
        !unknown.empty()) {
        type.unknownOfProperties[property.name] = std::move(unknown);
    }
    type.properties.push_back(std::move(property));
}

TypeSpec readType(const JsonNode& node, TypeHome home) {
    TypeSpec type{{node["name"].text()}};
    if (const std::optional<JsonNode> shape = node.find("shape")) {
        readShape(*shape, type);
    }
    node.read("effect", type.effect);
    if (const std::optional<JsonNode> colour = node.find("colour")) {
        const std::optional<Colour> spelt = colour->isText() ? colourFromText(colour->text()) : std::nullopt;
        type.colour = spelt ? *spelt : colour->colour();
    }
    node.read("icon", type.icon);
    if (node.find("model")) {
        type.model = {home == TypeHome::TileSet ? "" : node["set"].text(), node["model"].text()};
    }
    if (node.find("visible")) {
        type.visible = node["visible"].flag();
    }
    node.forEach("properties", [&](const JsonNode& property) { readProperty(property, type); });
    type.unknown =
        node.keysOtherThan({"name", "shape", "effect", "colour", "icon", "set", "model", "visible", "properties"});
    node.require(validate(type));
    return type;
}

JsonText propertyJson(const PropertySpec& property, const UnknownKeys& unknown) {
    const PropertySpec plain;
    JsonText::Members members{{"name", property.name}, {"type", nameOf(property.type)}};
    if (property.least != plain.least) {
        members.emplace_back("min", property.least);
    }
    if (property.most != plain.most) {
        members.emplace_back("max", property.most);
    }
    if (!property.unit.empty()) {
        members.emplace_back("unit", property.unit);
    }
    if (!property.choices.empty()) {
        members.emplace_back("choices", JsonText::list(eachAsJson(property.choices, std::identity{})));
    }
    members.emplace_back("default", valueJson(property.usual));
    return JsonText::object(withUnknown(members, unknown));
}

JsonText specJson(const TypeSpec& type) {
    JsonText::Members members{{"name", type.name},
                              {"shape", shapeJson(type.shape, type.size)},
                              {"effect", nameOf(type.effect)},
                              {"colour", colourJson(type.colour)}};
    if (type.icon != ObjectIcon::Dot) {
        members.emplace_back("icon", nameOf(type.icon));
    }
    if (type.model && !type.model->set.empty()) {
        members.emplace_back("set", type.model->set);
    }
    if (type.model) {
        members.emplace_back("model", type.model->name);
    }
    if (type.visible) {
        members.emplace_back("visible", *type.visible);
    }
    members = withUnknown(members, type.unknown);
    members.emplace_back(
        "properties", JsonText::tallList(eachAsJson(type.properties, [&](const PropertySpec& property) {
            const auto unknown = type.unknownOfProperties.find(property.name);
            return propertyJson(property, unknown == type.unknownOfProperties.end() ? UnknownKeys{} : unknown->second);
        })));
    return JsonText::object(members);
}

} // namespace

TypeSpecs readTypes(const JsonNode& root, TypeHome home) {
    TypeSpecs types;
    root.forEach("objectTypes", [&](const JsonNode& node) {
        TypeSpec type = readType(node, home);
        if (types.size() == maxTypes) {
            node.refuse(fmt::format("a file holds at most {} object types", maxTypes));
        }
        if (const std::string name = type.name; !types.emplace(name, std::move(type)).second) {
            node.refuse(fmt::format("two object types are named \"{}\"", name));
        }
    });
    return types;
}

JsonText typesJson(const TypeSpecs& types) {
    return JsonText::tallList(eachAsJson(types, [](const auto& entry) { return specJson(entry.second); }));
}

JsonText typeJson(const ObjectType& type) {
    return specJson({type});
}

JsonText shapeJson(ObjectShape shape, const Vec3& size) {
    if (shape == ObjectShape::Box) {
        return JsonText::object({{"box", size}});
    }
    return shape == ObjectShape::Sphere ? JsonText::object({{"sphere", size.x / 2}}) : JsonText(nameOf(shape));
}

} // namespace chicane
