#pragma once

#include "widgets/shell/art_pictures.h"

#include <QMouseEvent>
#include <QPainter>
#include <QWidget>

namespace chicane {

/// A preview of a mesh, which a drag turns.
class Turntable final : public QWidget {
public:
    explicit Turntable(int pixels) {
        setObjectName("turntable");
        setFixedSize(pixels, pixels);
        setCursor(Qt::OpenHandCursor);
        setToolTip("Drag to turn the preview");
    }

    /// Null for none.
    void showMesh(std::shared_ptr<const Mesh> mesh) {
        m_mesh = std::move(mesh);
        update();
    }

protected:
    void mousePressEvent(QMouseEvent* event) override { m_last = event->position(); }

    void mouseMoveEvent(QMouseEvent* event) override {
        const QPointF moved = event->position() - std::exchange(m_last, event->position());
        m_orbit.headingDegrees -= moved.x();
        m_orbit.pitchDegrees = std::clamp(m_orbit.pitchDegrees + moved.y() / 2, 0.0, 88.0);
        update();
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (m_mesh) {
            QPainter(this).drawImage(0, 0, portraitOf(*m_mesh, width(), m_orbit));
        }
    }

private:
    std::shared_ptr<const Mesh> m_mesh;
    Orbit m_orbit = usualPortraitView;
    QPointF m_last;
};

} // namespace chicane
