#pragma once

#include "core/model/limits.h"

/// Each kind of object's own values, under their keys in a file and in that order. Reading, writing, merging,
/// validating and the bake's ordering all follow these lists. `visit` is given the key, then that value of each object.
namespace chicane {

enum class Need : std::uint8_t { Optional, Required };

struct Key {
    std::string_view name;
    Range range{}; ///< Of a number.
    Need need = Need::Optional;

    static constexpr Key required(std::string_view name) { return {name, {}, Need::Required}; }
};

template <typename Object, typename Kind>
concept Some = std::same_as<std::remove_const_t<Object>, Kind>;

inline constexpr Key positionKey = Key::required("position");
inline constexpr Key headingKey{"heading", headingRange};

void forEachKey(auto&& visit, Some<Waypoint> auto&... waypoint) {
    visit(positionKey, waypoint.position...);
    visit(Key{"width", gateWidthRange}, waypoint.width...);
    visit(Key{"next"}, waypoint.next...);
}

void forEachKey(auto&& visit, Some<Ramp> auto&... ramp) {
    visit(positionKey, ramp.position...);
    visit(headingKey, ramp.headingDegrees...);
    visit(Key{"length", rampSizeRange}, ramp.length...);
    visit(Key{"width", rampSizeRange}, ramp.width...);
    visit(Key{"height", rampSizeRange}, ramp.height...);
}

/// A chain's points are not among its keys.
void forEachKey(auto&& visit, Some<Beam> auto&... beam) {
    visit(Key{"radius", beamRadiusRange}, beam.radius...);
    visit(Key{"grip", beamGripRange}, beam.grip...);
    visit(Key{"closed"}, beam.closed...);
}

void forEachKey(auto&& visit, Some<Wall> auto&... wall) {
    visit(Key{"height", wallSizeRange}, wall.height...);
    visit(Key{"thickness", wallSizeRange}, wall.thickness...);
    visit(Key{"closed"}, wall.closed...);
}

void forEachKey(auto&& visit, Some<ArcRoad> auto&... road) {
    visit(Key{"closed"}, road.closed...);
}

void forEachKey(auto&& visit, Some<PlacedMarker> auto&... marker) {
    visit(Key::required("kind"), marker.kind...);
    visit(positionKey, marker.position...);
    visit(headingKey, marker.headingDegrees...);
}

void forEachKey(auto&& visit, Some<ForceField> auto&... field) {
    visit(positionKey, field.position...);
    visit(headingKey, field.headingDegrees...);
    visit(Key{"lean", leanRange}, field.leanDegrees...);
    visit(Key{"width", sheetSizeRange}, field.width...);
    visit(Key{"height", sheetSizeRange}, field.height...);
    visit(Key{"strength", strengthRange}, field.strength...);
    visit(Key{"twoWay"}, field.twoWay...);
}

void forEachKey(auto&& visit, Some<Teleporter> auto&... teleporter) {
    visit(positionKey, teleporter.gates[0].position...);
    visit(headingKey, teleporter.gates[0].headingDegrees...);
    visit(Key::required("exitPosition"), teleporter.gates[1].position...);
    visit(Key{"exitHeading", headingRange}, teleporter.gates[1].headingDegrees...);
    visit(Key{"width", sheetSizeRange}, teleporter.width...);
    visit(Key{"height", sheetSizeRange}, teleporter.height...);
    visit(Key{"twoWay"}, teleporter.twoWay...);
}

void forEachKey(auto&& visit, Some<Prop> auto&... prop) {
    // A file has its set beside it, under "set".
    visit(Key::required("model"), prop.model...);
    visit(positionKey, prop.position...);
    visit(headingKey, prop.headingDegrees...);
    visit(Key{"scale", propScaleRange}, prop.scale...);
    visit(Key{"body"}, prop.body...);
}

/// The key of a file's list of them.
constexpr std::string_view listKeyOf(Category category) {
    constexpr std::array keys{"tiles",    "waypoints", "ramps",       "beams",       "markers",
                              "arcRoads", "walls",     "forceFields", "teleporters", "props"};
    static_assert(keys.size() == allCategories.size());
    return keys[static_cast<std::size_t>(category)];
}

template <typename Object>
    requires requires { Object::category; }
Result<> validate(const Object& object) {
    Result<> valid;
    if constexpr (Chain<Object>) {
        valid = validatePoints(object);
    }
    const auto validateValue = [&]<typename Value>([[maybe_unused]] const Key& key,
                                                   [[maybe_unused]] const Value& value) {
        if constexpr (std::is_same_v<Value, double>) {
            valid = valid ? requireAll({{key.name, value, key.range}}) : valid;
        } else if constexpr (std::is_same_v<Value, Vec3>) {
            valid = valid ? validatePosition(value, key.name) : valid;
        }
    };
    forEachKey(validateValue, object);
    return valid ? validate(object.tags.properties) : valid;
}

} // namespace chicane
