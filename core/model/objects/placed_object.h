#pragma once

#include "core/model/art/tile_set.h"
#include "core/model/objects/wall.h"

namespace chicane {

inline constexpr Range objectSizeRange{0.1, 2000};

/// An object of a type that a designer has defined, or of a built-in one such as the boost pad.
struct PlacedObject {
    static constexpr ObjectKind about{Category::Object, "object", "objects", Form::Point, 9,
                                      0xFFC21F,         'K',      {},        {},          true};
    static constexpr Category category = about.category;

    std::string id;
    std::string type;
    Vec3 position{0};
    double headingDegrees = 0;
    double pitchDegrees = 0;
    double rollDegrees = 0;
    // Each of these is its type's while it is 0. A sphere has only a width.
    double width = 0;
    double height = 0;
    double length = 0;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... object) {
        constexpr Range sizeRange{0, objectSizeRange.most};
        visit(typeKey, object.type...);
        visit(positionKey, object.position...);
        visit(headingKey, object.headingDegrees...);
        visit(pitchKey, object.pitchDegrees...);
        visit(rollKey, object.rollDegrees...);
        visit(Key{"width", {}, "u", sizeRange, Role::Plain, Need::SinceVersion2}, object.width...);
        visit(Key{"height", {}, "u", sizeRange, Role::Plain, Need::SinceVersion2}, object.height...);
        visit(Key{"length", {}, "u", sizeRange, Role::Plain, Need::SinceVersion2}, object.length...);
    }

    Placement placement() const { return Placement::facing(position, headingDegrees, pitchDegrees, rollDegrees); }

    Vec3 sizeAs(const ObjectType& own) const {
        const Vec3 size{width > 0 ? width : own.size.x, height > 0 ? height : own.size.y,
                        length > 0 ? length : own.size.z};
        return own.shape == ObjectShape::Box ? size : Vec3{own.shape == ObjectShape::Sphere ? size.x : 0};
    }

    /// Round its shape.
    Box boxAs(const ObjectType& own) const {
        const Vec3 half = sizeAs(own) / 2.0;
        const Vec3 middle = up * (own.shape == ObjectShape::Box ? half.y : 0);
        return {middle - half, middle + half};
    }

    /// A point, or one whose type is missing, is a small box.
    std::vector<Hull> hulls(const Assets& assets, const KnownTypes& types) const {
        const KnownType* own = types.named(type);
        const PropKind* model = own != nullptr && own->model ? assets.findProp(*own->model) : nullptr;
        if (own != nullptr && sizeAs(*own).x > 0) {
            return {{placement(), boxAs(*own)}};
        }
        return {{placement(), model != nullptr ? model->mesh->bounds : Box{{-2, 0, -2}, {2, 4, 2}}}};
    }

    bool operator==(const PlacedObject&) const = default;
};

/// A line of a designer's type: the way that a solid travels, or a rail for the game's camera.
struct PlacedPath {
    static constexpr ObjectKind about{Category::Path, "path", "paths", Form::Chain, 10, 0x7FE0C0, 'P', {}, {}, true};
    static constexpr Category category = about.category;
    using Point = WallPoint;

    std::string id;
    std::string type = "path";
    bool closed = false;
    std::vector<WallPoint> points;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... path) {
        visit(typeKey, path.type...);
        visit(closedKey, path.closed...);
    }

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, 1, 0, closed, {points.begin(), points.end()}}; }

    bool operator==(const PlacedPath&) const = default;
};

/// The boxes that any object but a chain is picked and outlined by.
template <typename Object>
std::vector<Hull> hullsOf(const Object& object, const Assets& assets, [[maybe_unused]] const KnownTypes& types) {
    if constexpr (Typed<Object>) {
        return object.hulls(assets, types);
    } else {
        return object.hulls(assets);
    }
}

} // namespace chicane
