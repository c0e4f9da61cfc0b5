#include "widgets/tools/prop_tool.h"

namespace chicane {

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
    return "Choose a prop in the Objects panel. Click to place it, or drag to aim it. Drag a prop to move it; the "
           "rings in the 3D view tilt it, and the inspector scales it.";
}

Prop PropTool::draftFor(const Pointer& pointer) const {
    Prop prop{.model = model() == nullptr ? TileRef{} : model()->ref,
              .position = pointer.snapped(pointer.surface()),
              .body = body()};
    if (const Prop* selected = selectedIn(document().track()); selected != nullptr && selected->model == prop.model) {
        prop.scale = selected->scale;
    }
    return prop;
}

std::unique_ptr<Gesture> PropTool::press(const Pointer& pointer) {
    const bool hasWork = model() != nullptr || objectUnder<Prop>(document().track(), pointer) != nullptr;
    return hasWork ? PlaceTool::press(pointer) : refusal({"No tile set of this track has any props"});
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
    PlaceTool::mark(overlay, hover);
}

} // namespace chicane
