#include "formats/tiled/tiled_values.h"

#include "formats/track/track_file.h"

namespace chicane::tiled {
namespace {

constexpr std::uint32_t flipAcross = 0x80000000;
constexpr std::uint32_t flipUpDown = 0x40000000;
constexpr std::uint32_t flipDiagonal = 0x20000000;

/// A track's properties are flags, numbers and texts. Under this key, their owner remembers Tiled's finer types.
constexpr const char* typesKey = "tiledTypes";

/// Unless the value has since become one that the type cannot hold.
Json withOwnType(Json property, const Json& owner) {
    const Json types = owner.value(typesKey, Json());
    const Json own = types.is_object() ? types.value(property["name"].get<std::string>(), Json()) : Json();
    if (!own.is_object() || !own.contains("type")) {
        return property;
    }
    Json& value = property["value"];
    const double number = value.is_number() ? value.get<double>() : 0.5;
    const bool isWhole = number == std::floor(number) && std::abs(number) <= std::numeric_limits<int>::max();
    const bool isColour = value.is_string() && (value.get_ref<const std::string&>().empty() ||
                                                value.get_ref<const std::string&>().starts_with('#'));
    const Json& type = own["type"];
    if (type == "int" && isWhole) {
        value = static_cast<int>(number);
    } else if (type == "color" ? !isColour : !value.is_string() || (type != "file" && type != "string")) {
        return property;
    }
    property["type"] = type;
    if (own.contains("propertytype") && own["propertytype"].is_string()) {
        property["propertytype"] = own["propertytype"];
    }
    return property;
}

} // namespace

std::uint32_t flipsOf(Tile tile) {
    // Tiled swaps the axes first, and then reverses either. So the flips can be read off where one point lands.
    const Vec3 landed = tile.placementIn({}).turn({tile.mirrored ? -2 : 2, 0, 1});
    return (std::abs(landed.x) < std::abs(landed.z) ? flipDiagonal : 0) | (landed.x < 0 ? flipAcross : 0) |
           (landed.z < 0 ? flipUpDown : 0);
}

Tile withFlips(Tile tile, std::uint32_t flips) {
    for (int pose = 0; pose < 8; ++pose) {
        tile.quarterTurns = pose % 4;
        tile.mirrored = pose >= 4;
        if (flipsOf(tile) == (flips & (flipAcross | flipUpDown | flipDiagonal))) {
            break;
        }
    }
    return tile;
}

std::string textAt(const JsonNode& node, std::string_view key) {
    std::string text;
    node.read(key, text);
    return text;
}

int wholeNumberOf(const Json& value) {
    constexpr int none = -1;
    return value.is_number() && Range{0, 1e9}.holds(value.get<double>()) ? value.get<int>() : none;
}

Json jsonOf(const Track& track) {
    return Json::parse(writeTrack(track), nullptr, true, true);
}

Json propertyOf(const std::string& name, const Json& value) {
    const char* type = value.is_number() ? "float" : "string";
    return {{"name", name}, {"type", value.is_boolean() ? "bool" : type}, {"value", value}};
}

Json ownPropertyOf(std::string_view key, const Json& value) {
    return propertyOf(fmt::format("{}{}", ownPrefix, key), value);
}

void addExactAndCustom(Json& properties, const Json& owner) {
    properties.push_back(ownPropertyOf("exact", owner.dump()));
    const Json custom = owner.value("properties", Json::object());
    for (const auto& property : custom.items()) {
        if (!property.key().starts_with(ownPrefix)) {
            properties.push_back(withOwnType(propertyOf(property.key(), property.value()), owner));
        }
    }
}

Json ReadProperties::take(const std::string& key) {
    Json value = own.value(key, Json());
    own.erase(key);
    return value;
}

Json ReadProperties::takeExact(const JsonNode& owner) {
    const Json text = take("exact");
    Json exact;
    if (text.is_string()) {
        JsonTree tree;
        owner.require(within("chicane.exact", tree.parse(text.get_ref<const std::string&>())));
        exact = tree.root().editableCopy();
    }
    if (!text.is_null() && !exact.is_object()) {
        owner.refuse("chicane.exact is not as Chicane wrote it: delete that property");
    }
    return exact;
}

void ReadProperties::adoptCustom(Json& owner) const {
    const Json earlier = owner.value("properties", Json::object());
    Json kept = custom;
    for (const auto& property : earlier.items()) {
        if (property.key().starts_with(ownPrefix) || custom.contains(property.key())) {
            kept[property.key()] = property.value();
            adopt(kept[property.key()], custom.value(property.key(), property.value()));
        }
    }
    owner["properties"] = kept;
    owner.erase(typesKey);
    if (!types.empty()) {
        owner[typesKey] = types;
    }
}

ReadProperties propertiesOf(const JsonNode& owner, bool takesLinks) {
    ReadProperties read;
    owner.forEach("properties", [&](const JsonNode& property) {
        const std::string name = property["name"].text();
        std::string type;
        property.read("type", type);
        const bool isOwn = name.starts_with(ownPrefix);
        if (type == "object" && !isOwn && takesLinks) {
            read.links[name] = property["value"].integer();
            return;
        }
        if (type == "class" || type == "list" || (type == "object" && !isOwn)) {
            read.unfit.push_back(name);
            return;
        }
        std::string enumName;
        property.read("propertytype", enumName);
        if (!isOwn && (type == "int" || type == "color" || type == "file" || !enumName.empty())) {
            read.types[name]["type"] = type.empty() ? "string" : type;
        }
        if (!isOwn && !enumName.empty()) {
            read.types[name]["propertytype"] = enumName;
        }
        Json& place = isOwn ? read.own[name.substr(ownPrefix.size())] : read.custom[name];
        std::visit([&](const auto& value) { place = value; }, property["value"].scalar());
    });
    return read;
}

void adopt(Json& exact, const Json& seen) {
    // Tiled's own .tmx files, which a map may have passed through, keep six digits.
    constexpr double rounding = 1e-5;
    const bool isSame = exact.is_number() && seen.is_number() &&
                        std::abs(exact.get<double>() - seen.get<double>()) <=
                            rounding * std::min(std::max(1.0, std::abs(exact.get<double>())), 1e3);
    if (!isSame) {
        exact = seen;
    }
}

} // namespace chicane::tiled
