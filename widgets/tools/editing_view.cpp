#include "widgets/tools/editing_view.h"

#include <QMouseEvent>

namespace chicane {

EditingView::EditingView(ToolBox& tools) : m_tools(tools) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 160);
    connect(&tools, &ToolBox::changed, this, qOverload<>(&QWidget::update));
}

void EditingView::sendToTools(const QMouseEvent& event) {
    std::optional<Pointer> pointer = pointerAt(event.position());
    if (pointer) {
        pointer->modifiers = event.modifiers();
    }
    m_tools.handleMouse(event, pointer);
}

void EditingView::mousePressEvent(QMouseEvent* event) {
    m_lastPixel = event->position();
    if (event->button() == Qt::LeftButton && !m_spaceHeld) {
        sendToTools(*event);
    } else {
        m_viewDrag = event->button() == Qt::RightButton ? Qt::RightButton : Qt::MiddleButton;
        setCursor(Qt::ClosedHandCursor);
    }
}

void EditingView::mouseMoveEvent(QMouseEvent* event) {
    if (m_viewDrag != Qt::NoButton) {
        dragView(m_viewDrag, m_lastPixel, event->position());
    } else {
        sendToTools(*event);
    }
    m_lastPixel = event->position();
}

void EditingView::mouseReleaseEvent(QMouseEvent* event) {
    m_viewDrag = Qt::NoButton;
    setSpaceHeld(m_spaceHeld);
    sendToTools(*event);
}

void EditingView::wheelEvent(QWheelEvent* event) {
    constexpr double zoomPerNotch = 1.2;
    zoomAt(event->position(), std::pow(zoomPerNotch, event->angleDelta().y() / 120.0));
}

void EditingView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Space:
        setSpaceHeld(true);
        break;
    case Qt::Key_Escape:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        m_tools.run(ToolCommand::Finish);
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void EditingView::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        setSpaceHeld(false);
    }
}

void EditingView::setSpaceHeld(bool held) {
    m_spaceHeld = held;
    if (m_viewDrag == Qt::NoButton) {
        setCursor(held ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
}

void EditingView::focusOutEvent(QFocusEvent* /*event*/) {
    m_viewDrag = Qt::NoButton;
    setSpaceHeld(false);
    m_tools.cancelGesture();
}

void EditingView::leaveEvent(QEvent* /*event*/) {
    m_tools.mouseLeft();
}

} // namespace chicane
