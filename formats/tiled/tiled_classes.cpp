#include "formats/tiled/tiled_classes.h"

#include "core/model/typed_values.h"
#include "formats/track/type_json.h"

namespace chicane::tiled {
namespace {

/// Tiled's property, with the type that its class gives it, if its value has that type.
Json typedAs(Json property, const PropertySpec& spec) {
    Json& value = property["value"];
    if (spec.type == PropertyType::Integer && value.is_number() && value == std::floor(value.get<double>()) &&
        std::abs(value.get<double>()) <= PropertySpec::largest) {
        value = value.get<int>();
        property["type"] = "int";
    } else if (spec.type == PropertyType::Colour && value.is_string() && colourFromText(value.get<std::string>())) {
        property["type"] = "color";
    }
    return property;
}

/// Its width and its length.
Vec2 footprintOf(const Json& object, const ObjectType& type) {
    const double width = object.value("width", type.size.x);
    return {width, type.shape == ObjectShape::Box ? object.value("length", type.size.z) : width};
}

} // namespace

Json classesOf(const KnownTypes& types) {
    Json classes = Json::array();
    for (const auto& [name, type] : types) {
        Json properties = Json::array();
        for (const PropertySpec& spec : type.properties) {
            const Json usual = std::visit([](const auto& held) { return Json(held); }, spec.usual);
            properties.push_back(spec.type == PropertyType::Link
                                     ? Json{{"name", spec.name}, {"type", "object"}, {"value", 0}}
                                     : typedAs(propertyOf(spec.name, usual), spec));
        }
        classes.push_back({{"name", name}, {"color", textOfColour(type.colour)}, {"properties", properties}});
    }
    return classes;
}

Json classesNote(const KnownTypes& types) {
    const JsonText list = JsonText::list(eachAsJson(types, [](const auto& entry) { return typeJson(entry.second); }));
    return Json::parse(JsonText::object({{"objectTypes", list}}).text()).dump();
}

TypeSpecs classesFrom(const Json& note) {
    TypeSpecs types;
    const auto read = [&](const JsonNode& root) { types = readTypes(root, TypeHome::Track); };
    return note.is_string() && readJson(note.get<std::string>(), read) ? types : TypeSpecs{};
}

void dressAsClass(Json& tiled, const Json& object, const ObjectType* type, const std::map<std::string, int>& tiledIds) {
    tiled["type"] = object["type"];
    if (type == nullptr) {
        return;
    }
    Json& properties = tiled["properties"];
    if (tiled.contains("point") && (type->shape == ObjectShape::Box || type->shape == ObjectShape::Sphere)) {
        const Vec2 size = footprintOf(object, *type);
        const Placement own =
            Placement::facing({tiled["x"].get<double>(), 0, tiled["y"].get<double>()}, object["heading"]);
        const Vec3 corner = own.toWorld({-size.x / 2, 0, -size.y / 2});
        tiled.erase("point");
        tiled.update({{"x", corner.x},
                      {"y", corner.z},
                      {"width", size.x},
                      {"height", size.y},
                      {"rotation", 0 - object["heading"].get<double>()}});
        if (type->shape == ObjectShape::Sphere) {
            tiled["ellipse"] = true;
        }
        const auto isShown = [](const Json& property) {
            return property["name"] == "chicane.heading" || property["name"] == "chicane.width" ||
                   property["name"] == "chicane.length";
        };
        properties.erase(std::remove_if(properties.begin(), properties.end(), isShown), properties.end());
    }
    for (Json& property : properties) {
        const PropertySpec* spec = type->findProperty(property["name"].get<std::string>());
        const auto target = property["value"].is_string() ? tiledIds.find(property["value"]) : tiledIds.end();
        if (spec != nullptr && spec->type == PropertyType::Link && target != tiledIds.end()) {
            property.update({{"type", "object"}, {"value", target->second}});
        } else if (spec != nullptr) {
            property = typedAs(property, *spec);
        }
    }
}

void adoptOutline(Json& object, const JsonNode& node, const Placement& corner, const ObjectType* type) {
    const Vec2 seen{node["width"].number(), node["height"].number()};
    const Vec3 middle = corner.toWorld({seen.x / 2, 0, seen.y / 2});
    adopt(object["position"][0], middle.x);
    adopt(object["position"][2], middle.z);
    const double heading = headingDegrees(corner.forward);
    if (std::abs(wrapDegrees(heading - object["heading"].get<double>() + 180) - 180) > 1e-3) {
        constexpr double digits = 1e6;
        object["heading"] = std::round(heading * digits) / digits;
    }
    if (type == nullptr) {
        return;
    }
    const Vec2 exact = footprintOf(object, *type);
    for (const int axis : {0, 1}) {
        Json size = exact[axis];
        adopt(size, seen[axis]);
        if (size != exact[axis] && (axis == 0 || type->shape == ObjectShape::Box)) {
            object[axis == 0 ? "width" : "length"] = size;
        }
    }
}

void adoptClassValues(ReadProperties& properties, const ObjectType* type) {
    for (const PropertySpec& spec : type == nullptr ? std::span<const PropertySpec>() : type->properties) {
        properties.types.erase(spec.name);
        const Json value = properties.custom.value(spec.name, Json());
        // Tiled puts an alpha first.
        if (spec.type == PropertyType::Colour && value.is_string() && value.get<std::string>().size() == 9) {
            properties.custom[spec.name] = '#' + value.get<std::string>().substr(3);
        }
    }
}

} // namespace chicane::tiled
