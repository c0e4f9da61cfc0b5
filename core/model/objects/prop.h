#pragma once

#include "core/model/objects/description.h"

namespace chicane {

/// Cars pass through scenery, stop at a solid, and knock a loose prop about.
enum class PropBody : std::uint8_t { Scenery, Solid, Loose };

/// A model that stands free of the grid.
struct Prop {
    static constexpr ObjectKind about{Category::Prop, "prop", "props", Form::Point, 7, 0x70D060, 'K'};
    static constexpr Category category = about.category;

    std::string id;
    TileRef model{std::string(builtInSetName), "cone"};
    Vec3 position{0}; ///< The middle of its base.
    double headingDegrees = 0;
    double scale = 1;
    PropBody body = PropBody::Solid;
    UnknownKeys unknown;
    Tags tags;
    double pitchDegrees = 0; ///< Raises its front.
    double rollDegrees = 0;  ///< Raises its left side.

    static void forEachKey(auto&& visit, auto&... prop) {
        visit(Key{.name = "model", .label = "Model", .need = Need::Required}, prop.model...);
        visit(positionKey, prop.position...);
        visit(headingKey, prop.headingDegrees...);
        visit(pitchKey, prop.pitchDegrees...);
        visit(rollKey, prop.rollDegrees...);
        visit(Key{"scale", "Scale", "×", {0.25, 8}}, prop.scale...);
        visit(Key{"body", "Body"}, prop.body...);
    }

    Placement placement() const { return Placement::facing(position, headingDegrees, pitchDegrees, rollDegrees); }

    /// One whose model is missing is a small box.
    std::vector<Hull> hulls(const Assets& assets) const {
        const PropKind* kind = assets.findProp(model);
        const Box unscaled = kind == nullptr ? Box{{-3, 0, -3}, {3, 6, 3}} : kind->mesh->bounds;
        Placement frame = placement();
        // A loose one moves as a ball, so it is tilted about that ball's middle.
        frame.position += (up - frame.upward) * (body == PropBody::Loose ? unscaled.size().y * scale / 2 : 0);
        return {{frame, {unscaled.min * scale, unscaled.max * scale}}};
    }

    bool operator==(const Prop&) const = default;
};

} // namespace chicane
