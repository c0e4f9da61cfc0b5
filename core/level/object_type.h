#pragma once

#include "core/level/contents.h"
#include "core/level/properties.h"

namespace chicane {

enum class PropertyType : std::uint8_t { Flag, Integer, Number, Text, Colour, Choice, Link, Count };

/// A property that every object of a type has.
struct PropertySpec {
    static constexpr double largest = 1e9;

    std::string name;
    PropertyType type = PropertyType::Number;
    PropertyValue usual = 0.0; ///< Its default.
    double least = -largest;
    double most = largest;
    std::string unit;
    std::vector<std::string> choices;

    bool isNumeric() const { return type == PropertyType::Integer || type == PropertyType::Number; }
    bool operator==(const PropertySpec&) const = default;
};

/// A box stands on its object's position, and a sphere has its middle there.
enum class ObjectShape : std::uint8_t { Point, Box, Sphere, Path, Count };

/// What an object does in a race, with no code of the game's.
enum class ObjectEffect : std::uint8_t { None, Trigger, Pickup, Boost, Slow, Respawn, Solid, Light, Count };

/// A type of object that a designer has defined.
struct ObjectType {
    std::string name;
    ObjectShape shape = ObjectShape::Point;
    Vec3 size{0}; ///< Width, height and length. Each is a sphere's diameter.
    ObjectEffect effect = ObjectEffect::None;
    Colour colour = Colour::fromHex(0xFFC21F);
    std::vector<PropertySpec> properties;

    /// Null if there is none.
    const PropertySpec* findProperty(std::string_view property) const {
        const auto found = std::ranges::find(properties, property, &PropertySpec::name);
        return found == properties.end() ? nullptr : &*found;
    }

    bool operator==(const ObjectType&) const = default;
};

} // namespace chicane
