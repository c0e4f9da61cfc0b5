#pragma once

#include "core/model/objects/description.h"

namespace chicane {

inline constexpr Box markerLine{{-roadWidth / 2, 0, -3}, {roadWidth / 2, 0, 3}};

/// A grid, finish or prize that no tile carries.
struct PlacedMarker {
    static constexpr ObjectKind about{Category::Marker, "marker", "markers", Form::Point, 6, 0xFFFFFF, 'M'};
    static constexpr Category category = about.category;

    std::string id;
    Vec3 position{0};
    double headingDegrees = 0;
    MarkerKind kind = MarkerKind::Grid;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... marker) {
        visit(Key{.name = "kind", .label = "Kind", .need = Need::Required}, marker.kind...);
        visit(positionKey, marker.position...);
        visit(headingKey, marker.headingDegrees...);
    }

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    std::vector<Hull> hulls(const Assets& /*assets*/) const { return {{placement(), markerLine}}; }
    bool operator==(const PlacedMarker&) const = default;
};

} // namespace chicane
