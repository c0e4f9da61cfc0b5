#include "core/model/typed_values.h"

#include "core/model/limits.h"
#include "core/model/names.h"

#include <fmt/ranges.h>

#include <charconv>

namespace chicane {
namespace {

std::string quotedIfText(const PropertyValue& value) {
    return std::holds_alternative<std::string>(value) ? '"' + textOfValue(value) + '"' : textOfValue(value);
}

Result<> validateProperty(const PropertySpec& property) {
    constexpr Range widest{-PropertySpec::largest, PropertySpec::largest};
    if (property.name.empty()) {
        return fail("a property needs a name");
    }
    if (property.type == PropertyType::Choice) {
        const std::set<std::string> distinct(property.choices.begin(), property.choices.end());
        if (distinct.empty() || distinct.size() != property.choices.size()) {
            return fail("the choice \"{}\" needs at least one thing to choose, and each only once", property.name);
        }
    }
    if (property.type == PropertyType::Link && property.usual != PropertyValue(std::string())) {
        return fail("the link \"{}\" cannot have a default", property.name);
    }
    return within(property.name,
                  requireAll({{"min", property.least, widest}, {"max", property.most, {property.least, widest.most}}}))
        .and_then([&] { return within("its default", validate(property, property.usual)); });
}

Result<> validateEffect(const TypeSpec& type) {
    if (type.shape == ObjectShape::Path && type.effect != ObjectEffect::None) {
        return fail("a path can have no effect, and so not \"{}\"", nameOf(type.effect));
    }
    if (type.effect == ObjectEffect::Solid && type.shape == ObjectShape::Point) {
        return fail("a solid must be a box or a sphere");
    }
    for (const PropertySpec& needed : propertiesOf(type.effect)) {
        const PropertySpec* own = type.findProperty(needed.name);
        if (own != nullptr && own->type != needed.type && !(own->isNumeric() && needed.isNumeric())) {
            return fail("the effect \"{}\" needs \"{}\" to be a {}", nameOf(type.effect), needed.name,
                        nameOf(needed.type));
        }
        if (own != nullptr && !validate(needed, own->usual)) {
            return within("its default", validate(needed, own->usual));
        }
    }
    return {};
}

} // namespace

std::vector<PropertySpec> propertiesOf(ObjectEffect effect) {
    using enum PropertyType;
    switch (effect) {
    case ObjectEffect::Pickup:
        return {{"returnsAfter", Number, 10.0, 0, 3600, "s"}};
    case ObjectEffect::Boost:
        return {{"speed", Number, 130.0, 1, 400, "u/s"}};
    case ObjectEffect::Slow:
        return {{"speed", Number, 35.0, 5, 400, "u/s"}};
    case ObjectEffect::Solid:
        return {{"slide", Number, 0.0, 0, 2000, "u"}, {"path", Link, std::string()},
                {"facesAlongPath", Flag, true},       {"speed", Number, 12.0, 0, 200, "u/s"},
                {"phase", Number, 0.0, 0, 100, "%"},  {"spin", Number, 0.0, -360, 360, "°/s"}};
    case ObjectEffect::Light:
        return {{"colour", Colour, std::string("#ffe296")},
                {"range", Number, 60.0, lightRange.least, lightRange.most, "u"}};
    default:
        return {};
    }
}

TypeSpec withEffectProperties(TypeSpec type) {
    std::vector<PropertySpec> all;
    for (const PropertySpec& needed : propertiesOf(type.effect)) {
        const PropertySpec* own = type.findProperty(needed.name);
        PropertySpec& property = all.emplace_back(own == nullptr ? needed : *own);
        property.least = std::max(property.least, needed.least);
        property.most = std::min(property.most, needed.most);
        property.unit = needed.unit;
        std::erase_if(type.properties, [&](const PropertySpec& other) { return other.name == needed.name; });
    }
    type.properties.insert(type.properties.begin(), all.begin(), all.end());
    return type;
}

KnownTypes typesOf(const Track& track, const Assets& assets) {
    KnownTypes types;
    const auto add = [&](const TypeSpecs& specs, TypeHome home, const std::string& set) {
        for (const auto& [name, spec] : specs) {
            KnownType type{withEffectProperties(spec), home, set};
            if (type.model && home == TypeHome::TileSet) {
                type.model->set = set;
            }
            types.emplace(name, std::move(type));
        }
    };
    add(track.objectTypes, TypeHome::Track, {});
    if (const TileSet* main = assets.findSet(assets.mainSet)) {
        add(main->spec.objectTypes, TypeHome::TileSet, assets.mainSet);
    }
    for (const auto& [name, set] : assets.tileSets) {
        add(set->spec.objectTypes, TypeHome::TileSet, name);
    }
    add(assets.builtInTypes, TypeHome::BuiltIn, {});
    return types;
}

std::vector<const KnownType*> inPaletteOrder(const KnownTypes& types) {
    std::vector<const KnownType*> ordered;
    for (const auto& [name, type] : types) {
        ordered.push_back(&type);
    }
    std::ranges::stable_sort(ordered, {}, &KnownType::home);
    return ordered;
}

std::string textOfColour(const Colour& colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::optional<Colour> colourFromText(std::string_view text) {
    std::uint32_t rgb = 0;
    const char* end = text.data() + text.size();
    const bool isColour = text.size() == 7 && text.front() == '#' && std::from_chars(&text[1], end, rgb, 16).ptr == end;
    return isColour ? std::optional(Colour::fromHex(rgb)) : std::nullopt;
}

std::string textOfValue(const PropertyValue& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

Result<> validate(const PropertySpec& property, const PropertyValue& value) {
    const double* number = std::get_if<double>(&value);
    const std::string* text = std::get_if<std::string>(&value);
    const auto require = [&](bool holds, std::string_view wanted) -> Result<> {
        return holds ? Result<>{} : fail("{} is {}, but must be {}", property.name, quotedIfText(value), wanted);
    };
    switch (property.type) {
    case PropertyType::Flag:
        return require(std::holds_alternative<bool>(value), "true or false");
    case PropertyType::Integer:
    case PropertyType::Number:
        if (number == nullptr || (property.type == PropertyType::Integer && *number != std::floor(*number))) {
            return require(false, property.type == PropertyType::Integer ? "a whole number" : "a number");
        }
        return requireAll({{property.name, *number, {property.least, property.most}}});
    case PropertyType::Colour:
        return require(text != nullptr && colourFromText(*text), "a colour, such as \"#ffc800\"");
    case PropertyType::Choice:
        if (text != nullptr && std::ranges::count(property.choices, *text) > 0) {
            return {};
        }
        return require(false, fmt::format("one of: {}", fmt::join(property.choices, ", ")));
    default:
        return require(text != nullptr, property.type == PropertyType::Link ? "the id of an object" : "a text");
    }
}

Result<> validate(const TypeSpec& type) {
    if (type.name.empty()) {
        return fail("a type needs a name");
    }
    if (type.properties.size() > maxPropertiesOfType) {
        return fail("a type has at most {} properties, not {}", maxPropertiesOfType, type.properties.size());
    }
    Result<> valid;
    if (type.shape == ObjectShape::Sphere) {
        valid = requireAll({{"its radius", type.size.x / 2, {objectSizeRange.least / 2, objectSizeRange.most / 2}}});
    } else if (type.shape == ObjectShape::Box) {
        valid = requireAll({{"its width", type.size.x, objectSizeRange},
                            {"its height", type.size.y, objectSizeRange},
                            {"its length", type.size.z, objectSizeRange}});
    }
    for (const PropertySpec& property : type.properties) {
        if (type.findProperty(property.name) != &property) {
            return fail("two properties are named \"{}\"", property.name);
        }
        valid = valid.and_then([&] { return validateProperty(property); });
    }
    return valid.and_then([&] { return validateEffect(type); });
}

PropertyValue plainValueFor(const PropertySpec& property) {
    switch (property.type) {
    case PropertyType::Flag:
        return false;
    case PropertyType::Integer:
        return std::max(std::ceil(property.least), std::min(0.0, std::floor(property.most)));
    case PropertyType::Number:
        return std::max(property.least, std::min(0.0, property.most));
    case PropertyType::Colour:
        return std::string("#ffffff");
    case PropertyType::Choice:
        return property.choices.empty() ? std::string() : property.choices.front();
    default:
        return std::string();
    }
}

std::optional<PropertyValue> converted(const PropertyValue& value, const PropertySpec& property) {
    const std::string text = textOfValue(value);
    std::optional<double> number;
    if (double parsed = 0; !text.empty() && std::from_chars(text.data(), text.data() + text.size(), parsed).ptr ==
                                                text.data() + text.size()) {
        number = parsed;
    } else if (text == "true" || text == "false") {
        number = text == "true" ? 1 : 0;
    }
    PropertyValue result = text;
    if (number && property.isNumeric()) {
        result = property.type == PropertyType::Integer ? std::round(*number) : *number;
    } else if (number && property.type == PropertyType::Flag) {
        result = *number != 0;
    }
    return validate(property, result) ? std::optional(result) : std::nullopt;
}

Properties filledIn(Properties values, const ObjectType& type) {
    for (const PropertySpec& property : type.properties) {
        const auto [entry, isNew] = values.try_emplace(property.name, property.usual);
        if (!isNew && !validate(property, entry->second)) {
            entry->second = property.usual;
        }
    }
    return values;
}

} // namespace chicane
