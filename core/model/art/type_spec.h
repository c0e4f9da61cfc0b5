#pragma once

#include "core/level/object_type.h"
#include "core/model/art/tile_ref.h"
#include "core/model/basics/unknown_keys.h"

#include <optional>

namespace chicane {

/// What stands for an object in the editor's views and palette.
enum class ObjectIcon : std::uint8_t { Dot, Coin, Star, Flag, Camera, Bolt, Hazard, Light, Sound };

/// An object type, as a track or a tile set defines it.
struct TypeSpec : ObjectType {
    ObjectIcon icon = ObjectIcon::Dot;
    std::optional<TileRef> model; ///< A prop. In a tile set it is one of that set's, and names no set.
    std::optional<bool> visible;  ///< In a race. If it is not given, that follows from its model and effect.
    UnknownKeys unknown;
    std::map<std::string, UnknownKeys> unknownOfProperties;

    bool isVisible() const {
        using enum ObjectEffect;
        return shape != ObjectShape::Path &&
               visible.value_or(model || (effect != None && effect != Trigger && effect != Light));
    }

    bool operator==(const TypeSpec&) const = default;
};

using TypeSpecs = std::map<std::string, TypeSpec>;

/// Where a type or a road style is defined. Of two with one name, the earlier here counts.
enum class TypeHome : std::uint8_t { Track, TileSet, BuiltIn };

/// A type that a track can use, with the properties that its effect adds.
struct KnownType : TypeSpec {
    TypeHome home = TypeHome::Track;
    std::string set; ///< The track's name for its tile set.

    bool operator==(const KnownType&) const = default;
};

struct KnownTypes : std::map<std::string, KnownType> {
    /// Null if there is none.
    const KnownType* named(const std::string& name) const {
        const auto found = find(name);
        return found == end() ? nullptr : &found->second;
    }
};

} // namespace chicane
