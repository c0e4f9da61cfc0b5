#pragma once

#include "core/model/objects/description.h"

namespace chicane {

inline constexpr Range gateWidthRange{1, 5000};

/// A gate of the route that the designer placed.
struct Waypoint {
    static constexpr ObjectKind about{Category::Waypoint, "waypoint", "waypoints", Form::Point, 8, 0xFFD830, 'W'};
    static constexpr Category category = about.category;

    std::string id;
    Vec3 position{0};
    double width = roadWidth;
    std::vector<std::string> next; ///< The first is the main way.
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... waypoint) {
        visit(positionKey, waypoint.position...);
        visit(Key{"width", "Gate width", "u", gateWidthRange}, waypoint.width...);
        visit(Key{"next"}, waypoint.next...);
    }

    Placement placement() const { return {position}; }
    std::vector<Hull> hulls(const Assets& /*assets*/) const { return {{placement(), {Vec3{0}, Vec3{0}}}}; }
    bool operator==(const Waypoint&) const = default;
};

} // namespace chicane
