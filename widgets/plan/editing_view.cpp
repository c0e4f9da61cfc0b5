#include "widgets/plan/editing_view.h"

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
        pointer->screenHeight = -event.position().y() / handleReachPixels;
    }
    m_tools.handleMouse(event, pointer);
}

void EditingView::mousePressEvent(QMouseEvent* event) {
    m_lastPixel = event->position();
    if (event->button() == Qt::LeftButton && !m_spaceHeld) {
        sendToTools(*event);
    } else {
        m_viewDrag = event->button() == Qt::RightButton ? Qt::RightButton : Qt::MiddleButton;
        m_rightClickPixel = isRightButtonDown() ? std::optional(event->position()) : std::nullopt;
        setCursor(Qt::ClosedHandCursor);
    }
}

void EditingView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double clickSlopPixels = 3;
    if (m_rightClickPixel && QLineF(*m_rightClickPixel, event->position()).length() <= clickSlopPixels) {
        return;
    }
    forgetRightClick();
    if (m_viewDrag != Qt::NoButton) {
        dragView(m_viewDrag, event->modifiers(), m_lastPixel, event->position());
    } else {
        sendToTools(*event);
    }
    m_lastPixel = event->position();
}

void EditingView::mouseReleaseEvent(QMouseEvent* event) {
    m_viewDrag = Qt::NoButton;
    setSpaceHeld(m_spaceHeld);
    sendToTools(*event);
    if (std::exchange(m_rightClickPixel, std::nullopt) && m_tools.pointer()) {
        m_tools.rightClick(Pointer(*m_tools.pointer()));
    }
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
        m_tools.finish();
        break;
    case Qt::Key_Shift:
    case Qt::Key_Control:
    case Qt::Key_Alt:
        m_tools.setModifiers(event->modifiers());
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void EditingView::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        setSpaceHeld(false);
    } else if (event->key() == Qt::Key_Shift || event->key() == Qt::Key_Control || event->key() == Qt::Key_Alt) {
        m_tools.setModifiers(event->modifiers());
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
    forgetRightClick();
    setSpaceHeld(false);
    m_tools.cancelGesture();
}

void EditingView::leaveEvent(QEvent* /*event*/) {
    m_tools.mouseLeft();
}

} // namespace chicane
