#include "widgets/window/workspace.h"

#include "core/baking/route_queries.h"

namespace chicane {

Workspace::Workspace(Document& document, ToolBox& tools)
    : m_document(document),
      m_tools(tools),
      m_plan(new PlanView(document, tools)),
      m_viewport(new Viewport(document, tools)) {
    addWidget(m_plan);
    addWidget(m_viewport);
    setChildrenCollapsible(false);
    setHandleWidth(3);
    splitAsUsual();
    connect(m_plan, &PlanView::viewMoved, this, [this] { m_viewport->lookAt(m_plan->projection().visible()); });
    connect(m_viewport, &Viewport::leavePlayRequested, this, &Workspace::stopPlaying);
}

void Workspace::showViews(Views views) {
    m_views = views;
    arrange();
}

void Workspace::setGridShown(bool shown) {
    m_gridShown = shown;
    m_plan->setGridShown(shown);
    m_viewport->setGridShown(shown);
}

void Workspace::focusView() {
    (m_plan->isHidden() ? static_cast<QWidget*>(m_viewport) : m_plan)->setFocus();
}

void Workspace::arrange() {
    m_plan->setVisible(!isPlaying() && m_views != Views::ThreeD);
    m_viewport->setVisible(isPlaying() || m_views != Views::Plan);
    focusView();
}

Vec3 Workspace::placeOfInterest() const {
    return m_tools.pointer() ? m_tools.pointer()->surface() : m_plan->projection().centre;
}

Result<> Workspace::play(const RaceSetup& setup, std::optional<Vec3> from) {
    m_tools.cancelGesture();
    // Taking the keyboard from the inspector makes it hand over what was typed.
    focusView();
    if (!m_viewport->hasOpenGl()) {
        return fail("Driving needs OpenGL 3.3, which this display does not offer");
    }
    if (!m_document.finishChecking()) {
        return {};
    }
    Level level = m_document.baked().level;
    if (from) {
        level.grid = gridAt(level, *from);
    }
    if (!level.grid) {
        return fail("There is nowhere to start from: paint a road of three cells or more, or place waypoints");
    }
    m_tools.mouseLeft();
    m_viewport->play(std::make_unique<PlaySession>(std::move(level), setup));
    arrange();
    Q_EMIT playingChanged(true);
    return {};
}

void Workspace::stopPlaying() {
    if (isPlaying()) {
        m_viewport->stopPlaying();
        Q_EMIT playingChanged(false);
        arrange();
    }
}

} // namespace chicane
