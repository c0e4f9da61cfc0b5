#pragma once

#include "core/model/objects/description.h"

namespace chicane {

/// A sheet that throws back whatever touches its face.
struct ForceField {
    static constexpr ObjectKind about{Category::ForceField,
                                      "force-field",
                                      "forceFields",
                                      Form::Rectangle,
                                      4,
                                      0xFF50C0,
                                      'G',
                                      "Drag the way that a force field should throw what hits its face; from behind, "
                                      "things pass through. The inspector leans it back to throw upwards.",
                                      "Field"};
    static constexpr Category category = about.category;

    std::string id;
    Vec3 position{0};          ///< The middle of its foot.
    double headingDegrees = 0; ///< The way that its face looks.
    double leanDegrees = 0;    ///< Backwards: at 90 it lies flat, face up.
    double width = roadWidth;
    double height = 16;
    double strength = 60; ///< The speed at which things leave its face, in u/s.
    bool twoWay = false;  ///< If not, things pass through from behind.
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... field) {
        visit(positionKey, field.position...);
        visit(headingKey, field.headingDegrees...);
        visit(Key{"lean", "Lean", "°", {0, 90}}, field.leanDegrees...);
        visit(Key{"width", "Width", "u", {2, 500}}, field.width...);
        visit(Key{"height", "Height", "u", {2, 500}}, field.height...);
        visit(Key{"strength", "Strength", "u/s", {5, 600}}, field.strength...);
        visit(Key{"twoWay", "Two-way"}, field.twoWay...);
    }

    Placement placement() const { return Placement::facing(position, headingDegrees); }
    Volume face() const {
        return {Placement::facing(position, headingDegrees, leanDegrees),
                {{-width / 2, 0, -0.5}, {width / 2, height, 0.5}},
                Effect::Bounce,
                strength};
    }
    std::vector<Hull> hulls(const Assets& /*assets*/) const { return {{face().placement, face().localBox}}; }

    /// A two-way field is two faces, back to back.
    std::vector<Volume> volumes() const {
        Volume back = face();
        back.placement.forward = 0.0 - back.placement.forward;
        return twoWay ? std::vector{face(), back} : std::vector{face()};
    }

    /// For a route that now runs the other way.
    ForceField turnedRound() const {
        ForceField field = *this;
        field.headingDegrees = twoWay || leanDegrees != 0 ? headingDegrees : wrapDegrees(headingDegrees + 180);
        return field;
    }

    bool operator==(const ForceField&) const = default;
};

} // namespace chicane
