#include "widgets/tools/tool_box.h"

#include "formats/pictures/track_marks.h"
#include "widgets/tools/beam_tool.h"
#include "widgets/tools/object_marks.h"
#include "widgets/tools/ramp_tool.h"
#include "widgets/tools/waypoint_tool.h"

#include <QMouseEvent>

namespace chicane {

ToolBox::ToolBox(Document& document) : m_document(document) {
    auto tileTool = std::make_unique<TileTool>(document);
    m_tileTool = tileTool.get();
    m_tools.push_back(std::make_unique<RoadTool>(document));
    m_tools.push_back(std::move(tileTool));
    m_tools.push_back(std::make_unique<EraserTool>(document));
    m_tools.push_back(std::make_unique<WaypointTool>(document));
    m_tools.push_back(std::make_unique<RampTool>(document));
    m_tools.push_back(std::make_unique<BeamTool>(document));
    m_current = m_tools.front().get();

    // A gesture builds on the track as it was at the press, so it cannot outlive a change from anywhere else.
    connect(&document, &Document::trackChanged, this, [this] {
        m_gesture.reset();
        Q_EMIT changed();
    });
    connect(&document, &Document::selectionChanged, this, &ToolBox::changed);
    connect(&document, &Document::replaced, this, [this] { run(ToolCommand::Finish); });
}

void ToolBox::setCurrent(Tool& tool) {
    if (&tool != m_current) {
        cancelGesture();
        m_current->run(ToolCommand::Finish);
        m_document.select({});
        m_current = &tool;
        Q_EMIT currentChanged();
        Q_EMIT changed();
    }
}

void ToolBox::paintWith(const TileRef& ref) {
    m_tileTool->choose(ref);
    setCurrent(*m_tileTool);
}

void ToolBox::handleMouse(const QMouseEvent& event, std::optional<Pointer> pointer) {
    constexpr double clickSlopPixels = 4;
    const bool isLeft = event.button() == Qt::LeftButton;
    const bool isRelease = isLeft && event.type() == QEvent::MouseButtonRelease;
    if (isLeft && !isRelease && pointer) {
        cancelGesture();
        m_pressPixel = event.position();
        m_dragged = false;
        m_gesture = m_current->press(*pointer);
    }
    if (pointer || !m_gesture) {
        m_pointer = pointer;
    }
    if (m_gesture && pointer) {
        m_dragged = m_dragged || QLineF(m_pressPixel, event.position()).length() > clickSlopPixels;
        m_pointer->dragged = m_dragged;
        drag();
    }
    if (m_gesture && isRelease) {
        release();
    }
    Q_EMIT changed();
}

void ToolBox::drag() {
    m_edit = m_gesture->drag(*m_pointer);
    if (m_edit) {
        m_document.preview(*m_edit);
    } else {
        m_document.endPreview();
    }
}

void ToolBox::release() {
    const std::unique_ptr<Gesture> ending = std::move(m_gesture);
    if (m_document.apply(ending->name(), m_edit)) {
        ending->accepted();
    }
}

void ToolBox::mouseLeft() {
    if (!m_gesture) {
        m_pointer.reset();
        Q_EMIT changed();
    }
}

bool ToolBox::cancelGesture() {
    if (!m_gesture) {
        return false;
    }
    m_gesture.reset();
    m_document.endPreview();
    Q_EMIT changed();
    return true;
}

void ToolBox::run(ToolCommand command) {
    if (!cancelGesture()) {
        m_current->run(command);
        Q_EMIT changed();
    }
}

Overlay ToolBox::overlay(const Box& region) const {
    Overlay overlay;
    markTrack(overlay, m_document.shown(), region);
    markObjects(overlay, m_document, region);
    m_current->mark(overlay, m_pointer && !m_gesture ? &*m_pointer : nullptr);
    if (m_gesture) {
        m_gesture->mark(overlay);
    }
    return overlay;
}

std::optional<Ghost> ToolBox::ghost() const {
    return m_pointer && !m_gesture ? m_current->ghost(*m_pointer) : std::nullopt;
}

} // namespace chicane
