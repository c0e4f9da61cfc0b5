#include "widgets/tools/ruler_tool.h"

#include "core/edits/reference_edits.h"

namespace chicane {

QString RulerTool::hint() const {
    return document().track().reference ? "Drag along a distance that you know on the picture, then choose Scale the "
                                          "Picture. Alt+drag moves the picture."
                                        : "Drag to measure.";
}

std::unique_ptr<Gesture> RulerTool::press(const Pointer& pointer) {
    m_span.reset();
    if (const std::optional<ReferencePicture>& picture = document().track().reference;
        picture && pointer.modifiers.testFlag(Qt::AltModifier)) {
        return gesture("Move the Picture", [this, held = *picture, from = pointer.ground()](const Pointer& at) {
            ReferencePicture moved = held;
            moved.corner += glm::round(flat(at.ground() - from));
            return setReference(document().track(), moved);
        });
    }
    return gesture({}, [this, from = pointer.surface()](const Pointer& at) -> Result<Track> {
        m_span = at.dragged ? std::optional(std::array{from, at.surface()}) : std::nullopt;
        return document().track();
    });
}

void RulerTool::mark(Overlay& overlay, const Pointer* /*hover*/) const {
    if (!m_span) {
        return;
    }
    const auto& [from, to] = *m_span;
    overlay.lines.push_back({{from, to}, accentColour, 2});
    for (const Vec3& end : *m_span) {
        overlay.handles.push_back({end, Overlay::Knob::Round, accentColour});
    }
    const double length = flatDistance(from, to);
    QString text = lengthText(length);
    if (const double rise = to.y - from.y; std::abs(rise) >= 1 && length >= 1) {
        text += QString(", %1 %2 (%3%)")
                    .arg(lengthText(std::abs(rise)), rise > 0 ? "up" : "down")
                    .arg(100 * std::abs(rise) / length, 0, 'f', 1);
    }
    overlay.labels.push_back({(from + to) / 2.0, text, accentColour});
}

} // namespace chicane
