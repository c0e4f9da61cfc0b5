#include "widgets/tools/device_tools.h"

#include "core/baking/device_bake.h"
#include "core/edits/object_edits.h"
#include "formats/pictures/track_marks.h"
#include "widgets/tools/picking.h"
#include "widgets/tools/selection_marks.h"

namespace chicane {
namespace {

void aimAt(auto& placed, const Pointer& pointer) {
    if (pointer.dragged) {
        placed.headingDegrees = pointer.snappedHeading(pointer.atHeight(placed.position.y) - placed.position);
    }
}

template <typename Object>
std::unique_ptr<Gesture> placing(const QString& name, Document& document, Object object) {
    if (!document.track().size().contains(Cell::under(object.position))) {
        return refusal({"That is off the map"});
    }
    object.id = document.newId();
    document.select(Selection::of(refOf(object)));
    return gesture(name, [&document, object](const Pointer& at) {
        Object aimed = object;
        aimAt(aimed, at);
        return putObject(document.track(), aimed);
    });
}

template <typename Object>
std::unique_ptr<Gesture> moving(const QString& name, Document& document, const Object& object, const Pointer& pressed) {
    document.select(Selection::of(refOf(object)));
    return gesture(name, [&document, object, grab = Grab(pressed, object.position)](const Pointer& at) {
        Object changed = object;
        changed.position = grab.followOnRoad(at);
        return putObject(document.track(), changed);
    });
}

Teleporter::Gate gateFor(const Pointer& pointer) {
    const Vec3 position = pointer.snapped(pointer.surface());
    return {position, pointer.headingAlongRoute(position)};
}

void markGate(Overlay& overlay, const Teleporter::Gate& gate) {
    markSheet(overlay, sheetOf({.gates = {gate, gate}}, 0), accentColour);
    overlay.arrowheads.push_back({gate.placement().toWorld({0, 0, 10}), gate.placement().forward, accentColour});
}

} // namespace

QString ForceFieldTool::hint() const {
    return "Drag the way that a force field should throw what hits its face; from behind, things pass through. The "
           "inspector leans it back to throw upwards.";
}

ForceField ForceFieldTool::fieldFor(const Pointer& pointer) const {
    const auto* selected = document().selection().only<ForceField>(document().track());
    ForceField field = selected == nullptr ? ForceField{} : *selected;
    field.unknown.clear();
    field.tags = {};
    field.position = pointer.snapped(pointer.surface());
    field.headingDegrees = pointer.headingAlongRoute(field.position);
    return field;
}

std::unique_ptr<Gesture> ForceFieldTool::press(const Pointer& pointer) {
    const ForceField* under = forceFieldUnder(document().track(), pointer);
    return under != nullptr ? moving("Move Force Field", document(), *under, pointer)
                            : placing("Place Force Field", document(), fieldFor(pointer));
}

void ForceFieldTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover == nullptr) {
        return;
    }
    if (const ForceField* under = forceFieldUnder(document().track(), *hover)) {
        markSheet(overlay, under->face(), handleColour);
    } else {
        const Volume face = fieldFor(*hover).face();
        markSheet(overlay, face, accentColour);
        markDevice(overlay, face);
    }
}

/// Puts down and aims one gate: the entrance, which stays with the tool, or the exit, which completes the pair.
class TeleporterTool::GateGesture final : public Gesture {
public:
    GateGesture(TeleporterTool& tool, const Pointer& pressed)
        : Gesture("Place Teleporter"), m_tool(tool), m_id(tool.document().newId()), m_gate(gateFor(pressed)) {}

    Result<Track> drag(const Pointer& pointer) override {
        const Track& track = m_tool.document().track();
        if (!track.size().contains(Cell::under(m_gate.position))) {
            return fail("That is off the map");
        }
        aimAt(m_gate, pointer);
        return m_tool.m_entrance ? putObject(track, Teleporter{m_id, {*m_tool.m_entrance, m_gate}}) : track;
    }

    std::optional<Selection> selection() const override {
        return m_tool.m_entrance ? Selection::ofPoint({Category::Teleporter, m_id}, 1) : Selection{};
    }

    void mark(Overlay& overlay) const override { markGate(overlay, m_gate); }
    void accepted() override { m_tool.m_entrance = m_tool.m_entrance ? std::nullopt : std::optional(m_gate); }

private:
    TeleporterTool& m_tool;
    std::string m_id;
    Teleporter::Gate m_gate;
};

QString TeleporterTool::hint() const {
    return m_entrance ? "Click where cars come out, or drag the way that they should leave. Esc cancels."
                      : "Click to place a teleporter's entrance, or drag the way that cars drive into it. Drag a gate "
                        "to move it.";
}

std::unique_ptr<Gesture> TeleporterTool::press(const Pointer& pointer) {
    const Selection under = gateUnder(document().track(), pointer);
    if (m_entrance || under.empty()) {
        return std::make_unique<GateGesture>(*this, pointer);
    }
    document().select(under);
    const Teleporter pair = *under.only<Teleporter>(document().track());
    return gesture("Move Teleporter", [this, pair, index = *under.point,
                                       grab = Grab(pointer, pair.gates[*under.point].position)](const Pointer& at) {
        Teleporter changed = pair;
        changed.gates[index].position = grab.followOnRoad(at);
        return putObject(document().track(), changed);
    });
}

void TeleporterTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (m_entrance) {
        markGate(overlay, *m_entrance);
    }
    if (hover == nullptr || (!m_entrance && !gateUnder(document().track(), *hover).empty())) {
        return;
    }
    const Teleporter::Gate gate = gateFor(*hover);
    markGate(overlay, gate);
    if (m_entrance) {
        overlay.lines.push_back({{m_entrance->position, gate.position}, accentColour, 1.6, true});
    }
}

void TeleporterTool::finish() {
    if (!deleteLast()) {
        Tool::finish();
    }
}

const PropKind* PropTool::model() const {
    const std::vector<const PropKind*> all = document().assets().allProps();
    const PropKind* chosen = document().assets().findProp(m_model);
    return chosen != nullptr || all.empty() ? chosen : all.front();
}

PropBody PropTool::body() const {
    return m_body.value_or(model() != nullptr && model()->rolls ? PropBody::Loose : PropBody::Solid);
}

void PropTool::setModel(const TileRef& model) {
    m_model = model;
    m_body.reset();
}

QString PropTool::hint() const {
    return "Choose a prop in the bar above. Click to place it, or drag to aim it. Drag a prop to move it; the "
           "inspector scales it.";
}

std::unique_ptr<Gesture> PropTool::press(const Pointer& pointer) {
    if (const Prop* under = propUnder(document().baked(), pointer)) {
        return moving("Move Prop", document(), *under, pointer);
    }
    if (model() == nullptr) {
        return refusal({"No tile set of this track has any props"});
    }
    Prop prop{.model = model()->ref, .position = pointer.snapped(pointer.surface()), .body = body()};
    if (const auto* selected = document().selection().only<Prop>(document().track());
        selected != nullptr && selected->model == prop.model) {
        prop.scale = selected->scale;
    }
    return placing("Place Prop", document(), prop);
}

void PropTool::mark(Overlay& overlay, const Pointer* hover) const {
    // Small ones are lost under the route's arrows.
    constexpr std::size_t mostMarked = 2000;
    if (const ObjectTable<Prop>& props = document().shown().track.props;
        props.size() <= mostMarked && !document().visibility().hidden.has(Category::Prop)) {
        for (const Prop& prop : props) {
            overlay.handles.push_back({prop.position, Overlay::Knob::Round, handleColour});
        }
    }
    if (hover != nullptr) {
        const Prop* under = propUnder(document().baked(), *hover);
        overlay.handles.push_back({under != nullptr ? under->position : hover->snapped(hover->surface()),
                                   Overlay::Knob::Round, under != nullptr ? handleColour : accentColour, true});
    }
}

} // namespace chicane
