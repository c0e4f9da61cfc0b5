#include "widgets/window/workspace.h"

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
    setSizes({5500, 4500});
    connect(m_plan, &PlanView::viewMoved, this, [this] { m_viewport->lookAt(m_plan->projection().visible()); });
    connect(m_viewport, &Viewport::leavePlayRequested, this, &Workspace::stopPlaying);
}

void Workspace::showViews(Views views) {
    m_views = views;
    arrange();
}

void Workspace::focusView() {
    (m_plan->isHidden() ? static_cast<QWidget*>(m_viewport) : m_plan)->setFocus();
}

void Workspace::arrange() {
    m_plan->setVisible(!isPlaying() && m_views != Views::ThreeD);
    m_viewport->setVisible(isPlaying() || m_views != Views::Plan);
    focusView();
}

Result<> Workspace::play(const RaceSetup& setup) {
    m_tools.cancelGesture();
    // Taking the keyboard from the inspector makes it hand over what was typed.
    focusView();
    if (!m_viewport->hasOpenGl()) {
        return fail("Driving needs OpenGL 3.3, which this display does not offer");
    }
    if (!m_document.baked().level.grid) {
        return fail("There is nowhere to start from: paint a road of three cells or more, or place waypoints");
    }
    m_viewport->play(std::make_unique<PlaySession>(m_document.baked().level, setup));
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
