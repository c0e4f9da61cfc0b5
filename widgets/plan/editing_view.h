#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

namespace chicane {

/// What the plan and the 3D view share: the left button works the tool, and the others move the view.
class EditingView : public QWidget {
    Q_OBJECT

public:
    explicit EditingView(ToolBox& tools);

protected:
    static constexpr double handleReachPixels = 9;

    /// Nothing if there is no ground at the pixel.
    virtual std::optional<Pointer> pointerAt(const QPointF& pixel) const = 0;
    /// A drag with the middle or right button, or with Space held, which counts as the middle one.
    virtual void dragView(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, const QPointF& from,
                          const QPointF& to) = 0;
    virtual void zoomAt(const QPointF& pixel, double factor) = 0;

    ToolBox& tools() const { return m_tools; }
    bool isRightButtonDown() const { return m_viewDrag == Qt::RightButton; }
    /// The press of the right button has been put to use, so letting it go is no click.
    void forgetRightClick() { m_rightClickPixel.reset(); }

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void sendToTools(const QMouseEvent& event);
    void setSpaceHeld(bool held);

    ToolBox& m_tools;
    Qt::MouseButton m_viewDrag = Qt::NoButton;
    QPointF m_lastPixel;
    std::optional<QPointF> m_rightClickPixel;
    bool m_spaceHeld = false;
};

} // namespace chicane
