#pragma once

#include "core/model/objects/description.h"

namespace chicane {

/// Half a chunk, so that a ramp reaches no further than the chunks beside its own.
inline constexpr Range rampSizeRange{0.1, cellSize / 2 * chunkCells};

/// A wedge that rises along its heading.
struct Ramp {
    static constexpr ObjectKind about{Category::Ramp, "ramp", "ramps", Form::Rectangle, 3, 0xFF9020, 'J'};
    static constexpr Category category = about.category;

    std::string id;
    Vec3 position{0}; ///< The middle of the low edge.
    double headingDegrees = 0;
    double length = 24;
    double width = 17;
    double height = 5;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... ramp) {
        visit(positionKey, ramp.position...);
        visit(headingKey, ramp.headingDegrees...);
        visit(Key{"length", "Length", "u", rampSizeRange}, ramp.length...);
        visit(Key{"width", "Width", "u", rampSizeRange}, ramp.width...);
        visit(Key{"height", "Height", "u", rampSizeRange}, ramp.height...);
    }

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    Vec3 middle() const { return placement().toWorld({0, 0, length / 2}); }
    RampOutline outline() const { return {placement(), length, width, height, category}; }
    std::vector<Hull> hulls(const Assets& /*assets*/) const {
        return {{placement(), {{-width / 2, 0, 0}, {width / 2, height, length}}}};
    }
    bool operator==(const Ramp&) const = default;
};

} // namespace chicane
