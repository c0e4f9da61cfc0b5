#pragma once

#include "core/edits/objects/object_edits.h"
#include "drawing/track_marks.h"
#include "widgets/gestures/picking.h"
#include "widgets/gestures/selection_marks.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// Turns something that has a position and a heading towards the pointer, once that is dragged.
void aimAt(auto& placed, const Pointer& pointer) {
    if (pointer.dragged) {
        placed.headingDegrees = pointer.snappedHeading(pointer.atHeight(placed.position.y) - placed.position);
    }
}

/// The plain tool of a kind of object: a click places one, a drag aims it, and a drag on one moves it.
template <typename Object>
class PlaceTool : public Tool {
public:
    explicit PlaceTool(Document& document) : Tool(document, ToolLook::of(Object::about)) {}

    QString hint() const override { return textOf(Object::about.toolHint); }
    bool wantsGizmo() const override { return true; }

    std::unique_ptr<Gesture> press(const Pointer& pointer) override {
        if (const auto* under = objectUnder<Object>(document().track(), pointer)) {
            return change("Move ", *under, [grab = Grab(pointer, under->position)](Object& object, const Pointer& at) {
                object.position = grab.followOnRoad(at);
            });
        }
        Object object = draftFor(pointer);
        if (!document().track().size().contains(Cell::under(object.position))) {
            return refusal({"That is off the map"});
        }
        object.id = document().newId();
        return change("Place ", object, aimAt<Object>);
    }

    void mark(Overlay& overlay, const Pointer* hover) const override {
        if (hover == nullptr) {
            return;
        }
        const auto* under = objectUnder<Object>(document().track(), *hover);
        const Object object = under != nullptr ? *under : draftFor(*hover);
        for (const Hull& hull : hullsOf(object, document().assets(), *document().baked().types)) {
            markHull(overlay, hull, under != nullptr ? handleColour : accentColour);
        }
        if constexpr (requires { object.volumes(); }) {
            std::ranges::for_each(object.volumes(), [&](const Volume& sheet) { markDevice(overlay, sheet); });
        }
    }

protected:
    const Object* selectedIn(const Track& track) const { return document().selection().template only<Object>(track); }

    /// What a click here places: one like the selected one, facing along the route.
    virtual Object draftFor(const Pointer& pointer) const {
        const Object* selected = selectedIn(document().track());
        Object object = selected == nullptr ? Object{} : *selected;
        object.unknown.clear();
        object.tags = {};
        object.position = pointer.snapped(pointer.surface());
        object.headingDegrees = pointer.headingAlongRoute(object.position);
        return object;
    }

    std::unique_ptr<Gesture> change(const QString& verb, const Object& object,
                                    std::function<void(Object&, const Pointer&)> reshape) const {
        document().select(Selection::of(refOf(object)));
        return gesture(verb + look().label, [this, object, reshape = std::move(reshape)](const Pointer& pointer) {
            Object changed = object;
            if (pointer.dragged) {
                reshape(changed, pointer);
            }
            return putObject(document().track(), changed);
        });
    }
};

} // namespace chicane
