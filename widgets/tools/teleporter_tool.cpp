#include "widgets/tools/teleporter_tool.h"

#include "widgets/tools/place_tool.h"

namespace chicane {
namespace {

Teleporter::Gate gateFor(const Pointer& pointer) {
    const Vec3 position = pointer.snapped(pointer.surface());
    return {position, pointer.headingAlongRoute(position)};
}

void markGate(Overlay& overlay, const Teleporter::Gate& gate) {
    markHull(overlay, Teleporter{}.hullOf(gate), accentColour);
}

} // namespace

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
    const Selection under = objectUnder(document().track(), pointer, Category::Teleporter);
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
    if (hover == nullptr || (!m_entrance && !objectUnder(document().track(), *hover, Category::Teleporter).empty())) {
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

} // namespace chicane
