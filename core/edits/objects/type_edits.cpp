#include "core/edits/objects/type_edits.h"

#include "core/model/limits.h"

namespace chicane {
namespace {

/// A choice that was reworded keeps its place in the list.
PropertyValue rechosen(const PropertyValue& value, const PropertySpec& old, const PropertySpec& now) {
    const auto place = std::ranges::find(old.choices, textOfValue(value)) - old.choices.begin();
    const bool wasReworded = old.choices.size() == now.choices.size() && place < std::ssize(old.choices) &&
                             std::ranges::count(old.choices, now.choices[place]) == 0;
    return wasReworded ? now.choices[place] : value;
}

template <typename Change>
void changeEachOfType(Track& track, const std::string& name, const Change& change) {
    forEachTyped(Track(track), [&]<typename Object>(const Object& old) {
        if (old.type == name) {
            change(tableOf<Object>(track), old);
        }
    });
}

} // namespace

Properties carriedOver(const Properties& values, const TypeChange& change) {
    const TypeSpec before = withEffectProperties(change.before);
    const TypeSpec after = withEffectProperties(change.after);
    Properties carried;
    for (const auto& [name, value] : values) {
        const PropertySpec* old = before.findProperty(name);
        const PropertySpec* now = after.findProperty(change.renamed.contains(name) ? change.renamed.at(name) : name);
        if (old == nullptr) {
            carried.emplace(name, now == nullptr ? value : converted(value, *now).value_or(value));
        } else if (now != nullptr) {
            carried[now->name] = converted(value, *now).value_or(rechosen(value, *old, *now));
        }
    }
    return carried;
}

Track withObjectsCarried(Track track, const TypeChange& change) {
    changeEachOfType(track, change.before.name, [&](auto& table, const auto& old) {
        auto object = old;
        object.type = change.after.name;
        object.tags.properties = carriedOver(object.tags.properties, change);
        if (object != old) {
            table.put(std::move(object));
        }
    });
    return track;
}

Result<> changeType(TileSetSpec& set, const TypeChange& change) {
    set.objectTypes.erase(change.before.name);
    TypeSpec& type = set.objectTypes[change.after.name] = change.after;
    if (type.model) {
        type.model->set.clear();
    }
    for (TileSpec& tile : set.tiles) {
        for (CarriedObject& object : tile.objects) {
            if (object.type == change.before.name) {
                object.type = change.after.name;
                object.properties = carriedOver(object.properties, change);
            }
        }
    }
    return validate(type);
}

Result<Track> putType(Track track, const KnownTypes& types, const TypeChange& change) {
    const std::string& name = change.after.name;
    if (name != change.before.name && types.contains(name)) {
        return fail("There is already a type named \"{}\"", name);
    }
    const bool isPath = change.after.shape == ObjectShape::Path;
    if (isPath != (change.before.shape == ObjectShape::Path) && countOfType(track, change.before.name) > 0) {
        return fail("A type that is in use cannot {} a path: make a new type", isPath ? "become" : "stop being");
    }
    track.objectTypes.erase(change.before.name);
    track.objectTypes[name] = change.after;
    return validate(change.after).and_then([&] { return validateTotals(track); }).map([&] {
        return withObjectsCarried(std::move(track), change);
    });
}

Track withoutType(Track track, const Assets& assets, const std::string& name) {
    track.objectTypes.erase(name);
    if (!typesOf(track, assets).contains(name)) {
        changeEachOfType(track, name, [](auto& table, const auto& object) { table.erase(object.id); });
    }
    return track;
}

TypeSpec withEffect(TypeSpec type, ObjectEffect effect) {
    for (const ObjectEffect either : {type.effect, effect}) {
        for (const PropertySpec& needed : propertiesOf(either)) {
            std::erase_if(type.properties, [&](const PropertySpec& own) {
                return own.name == needed.name && (either == type.effect || !validate(needed, own.usual));
            });
        }
    }
    const bool needsRoom =
        effect != ObjectEffect::None &&
        (type.shape == ObjectShape::Path || (type.shape == ObjectShape::Point && effect != ObjectEffect::Light));
    if (needsRoom) {
        type = withShape(std::move(type), ObjectShape::Box);
    }
    type.effect = effect;
    return type;
}

TypeSpec withShape(TypeSpec type, ObjectShape shape) {
    constexpr double usualSize = 8;
    if (shape == ObjectShape::Path || (shape == ObjectShape::Point && type.effect == ObjectEffect::Solid)) {
        type = withEffect(std::move(type), ObjectEffect::None);
    }
    const Vec3 size = type.size.x > 0 ? type.size : Vec3{usualSize};
    type.shape = shape;
    type.size = shape == ObjectShape::Box ? size : Vec3{shape == ObjectShape::Sphere ? size.x : 0};
    return type;
}

PropertySpec retyped(PropertySpec property, PropertyType type, const std::vector<PropertyValue>& values) {
    const PropertySpec old = property;
    property = {old.name, type};
    if (property.isNumeric() && old.isNumeric()) {
        const bool isWhole = type == PropertyType::Integer;
        property.least = isWhole ? std::floor(old.least) : old.least;
        property.most = isWhole ? std::ceil(old.most) : old.most;
        property.unit = old.unit;
    } else if (type == PropertyType::Choice) {
        std::set<std::string> seen{""};
        const auto offer = [&](const PropertyValue& value) {
            if (seen.insert(textOfValue(value)).second) {
                property.choices.push_back(textOfValue(value));
            }
        };
        if (!values.empty()) {
            offer(old.usual);
        }
        std::ranges::for_each(values, offer);
        property.choices = property.choices.empty() ? std::vector<std::string>{"first", "second"} : property.choices;
    }
    const bool keepsDefault = type != PropertyType::Link && old.usual != plainValueFor(old);
    property.usual = (keepsDefault || type == PropertyType::Choice ? converted(old.usual, property) : std::nullopt)
                         .value_or(plainValueFor(property));
    return property;
}

PropertySpec propertyLike(const std::string& name, const PropertyValue& value) {
    PropertySpec property{name,
                          std::array{PropertyType::Flag, PropertyType::Number, PropertyType::Text}[value.index()]};
    property.usual = plainValueFor(property);
    return property;
}

TypeSpec typeLike(const Track& track, const std::string& name) {
    TypeSpec type{{name}};
    forEachTyped(track, [&]<typename Object>(const Object& object) {
        if (object.type != name) {
            return;
        }
        type.shape = Chain<Object> ? ObjectShape::Path : type.shape;
        for (const auto& [key, value] : object.tags.properties) {
            if (type.findProperty(key) == nullptr) {
                type.properties.push_back(propertyLike(key, value));
            }
        }
    });
    return type;
}

std::size_t countOfType(const Track& track, const std::string& name) {
    std::size_t count = 0;
    forEachTyped(track, [&](const auto& object) { count += object.type == name ? 1 : 0; });
    return count;
}

} // namespace chicane
