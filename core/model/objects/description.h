#pragma once

#include "core/level/contents.h"
#include "core/level/properties.h"
#include "core/model/art/tile_set.h"
#include "core/model/basics/range.h"

#include <optional>

namespace chicane {

/// Each kind of object is one struct that describes itself, in a header beside this one:
///   about          Its names, and how it shows in the editor and in Tiled.
///   forEachKey     Its values, in the order of a file. Files, merges, limits, moves, the inspector and the schema
///   follow it. placement()    Where it is, as a whole. hulls(assets)  The boxes that it is picked and outlined by,
///   unless it is a chain.
/// It also has an `id`, `unknown` keys and `tags`, and may have `volumes()` and `turnedRound()`.

enum class Form : std::uint8_t { Point, Rectangle, Pair, Chain };

struct ObjectKind {
    Category category;
    std::string_view name;
    std::string_view listKey; ///< Of a file's list of them.
    Form form;
    int layer;            ///< A higher one is picked first, and lies on top in Tiled.
    std::uint32_t colour; ///< Of its layer in Tiled.
    char toolKey;
    std::string_view toolHint;  ///< One that has a hint gets the plain tool, which places, aims and moves it.
    std::string_view toolLabel; ///< For its button, if its name is too long.
    bool toolKeyTakesShift = false;
};

/// What moving, turning and mirroring do to a value.
enum class Role : std::uint8_t { Plain, Position, Heading, Pitch, Roll, Direction, Velocity, Face };

/// A key that is `SinceVersion2` is written only when it is not 0 or empty, so most tracks still open in the first
/// release.
enum class Need : std::uint8_t { Optional, Required, SinceVersion2 };

struct Key {
    std::string_view name;
    std::string_view label; ///< In the inspector, which leaves out a key that has none.
    std::string_view unit;
    Range range{}; ///< Of a number, or of a direction's length.
    Role role = Role::Plain;
    Need need = Need::Optional;
    std::size_t point = 0; ///< Which of a pair it places.
};

inline constexpr Range coordinateRange{-100'000, 100'000};
inline constexpr Range heightRange{-16'000, 16'000};
inline constexpr Range headingRange{-3600, 3600};
inline constexpr Key positionKey{.name = "position", .unit = "u", .role = Role::Position, .need = Need::Required};
inline constexpr Key headingKey{"heading", "Heading", "°", headingRange, Role::Heading};

inline constexpr Key pitchKey{"pitch", "Pitch", "°", headingRange, Role::Pitch, Need::SinceVersion2};
inline constexpr Key rollKey{"roll", "Roll", "°", headingRange, Role::Roll, Need::SinceVersion2};
inline constexpr Key typeKey{.name = "type", .label = "Type", .need = Need::Required};

/// What the designer says of an object, for people and for the game.
struct Tags {
    std::string name;
    Properties properties;

    bool empty() const { return name.empty() && properties.empty(); }
    bool operator==(const Tags&) const = default;
};

struct Hull {
    Placement placement;
    Box box;
};

struct ObjectRef {
    Category category = Category::Waypoint;
    std::string id;

    auto operator<=>(const ObjectRef&) const = default;
};

template <typename Object>
ObjectRef refOf(const Object& object) {
    return {Object::category, object.id};
}

/// Points that exact arcs join. Its `spec()` is the tube along that line.
template <typename Object>
concept Chain = Object::about.form == Form::Chain;

/// Its `type` names one that a designer has defined, which gives it a shape, properties and an effect.
template <typename Object>
concept Typed = Object::category == Category::Object || Object::category == Category::Path;

/// Whether each of its points can be selected and moved by itself.
template <typename Object>
inline constexpr bool hasOwnPoints = Chain<Object> || Object::about.form == Form::Pair;

/// `visit` is given each key, and then that value of each of the objects, or of each of the points of a chain.
template <typename Owner>
void forEachKey(auto&& visit, Owner& owner, auto&... others) {
    std::remove_const_t<Owner>::forEachKey(visit, owner, others...);
}

/// The keys that place one of an object's points, or all of them.
template <typename Object>
void forEachKeyAt(Object& object, std::optional<std::size_t> point, auto&& visit) {
    if constexpr (Chain<std::remove_const_t<Object>>) {
        for (std::size_t index = point.value_or(0); index < object.points.size() && point.value_or(index) == index;
             ++index) {
            forEachKey(visit, object.points[index]);
        }
    } else {
        forEachKey(
            [&](const Key& key, auto& value) {
                if (point.value_or(key.point) == key.point) {
                    visit(key, value);
                }
            },
            object);
    }
}

/// Wraps a visitor that takes values of only one type.
template <typename Value>
auto only(auto visit) {
    return [visit]<typename Any>([[maybe_unused]] const Key& key, [[maybe_unused]] Any& value) {
        if constexpr (std::is_same_v<std::remove_const_t<Any>, Value>) {
            visit(key, value);
        }
    };
}

template <typename Object>
void forEachPosition(Object& object, std::optional<std::size_t> point, auto&& visit) {
    forEachKeyAt(object, point, only<Vec3>([&](const Key& key, auto& value) {
                     if (key.role == Role::Position) {
                         visit(value);
                     }
                 }));
}

/// The points that an object is boxed and turned by.
template <typename Object>
std::vector<Vec3> pointsOf(const Object& object) {
    std::vector<Vec3> points;
    if constexpr (requires { object.middle(); }) {
        points.push_back(object.middle());
    } else {
        forEachPosition(object, {}, [&](const Vec3& position) { points.push_back(position); });
    }
    return points;
}

} // namespace chicane
