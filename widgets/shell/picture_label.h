#pragma once

#include <QLabel>
#include <QMouseEvent>

namespace chicane {

/// A picture that may be clicked.
class PictureLabel final : public QLabel {
public:
    /// It is given the place, in shares of the picture's sides.
    std::function<void(const QPointF&)> onClick;

    void showPicture(const QImage& picture, bool takesClicks) {
        setPixmap(QPixmap::fromImage(picture));
        setFixedSize(picture.size());
        setCursor(takesClicks ? Qt::CrossCursor : Qt::ArrowCursor);
        m_takesClicks = takesClicks;
    }

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        if (m_takesClicks && event->button() == Qt::LeftButton && rect().contains(event->pos())) {
            onClick({event->position().x() / width(), event->position().y() / height()});
        }
    }

private:
    bool m_takesClicks = false;
};

} // namespace chicane
