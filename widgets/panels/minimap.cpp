#include "widgets/panels/minimap.h"

#include <QMouseEvent>
#include <QPainter>

namespace chicane {

Minimap::Minimap(Document& document, PlanView& plan) : m_document(document), m_plan(plan) {
    // So that a run of edits costs one picture.
    constexpr int delayMilliseconds = 120;
    setObjectName("minimap");
    setCursor(Qt::PointingHandCursor);
    m_delay.setSingleShot(true);
    m_delay.setInterval(delayMilliseconds);
    connect(&document, &Document::problemsChanged, &m_delay, qOverload<>(&QTimer::start));
    connect(&m_delay, &QTimer::timeout, this, [this] {
        m_picture = {};
        update();
    });
    connect(&plan, &PlanView::viewMoved, this, qOverload<>(&QWidget::update));
}

void Minimap::redrawPicture() {
    m_projection.pixels = size();
    m_projection.frame(m_document.baked().level.builtBounds());
    m_picture = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&m_picture);
    m_painter.paint(painter, m_document.baked(), m_projection);
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (m_picture.isNull() || m_projection.pixels != size()) {
        redrawPicture();
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    const Box visible = m_plan.projection().visible();
    const QRectF frame =
        QRectF(m_projection.pixelOf(visible.min), m_projection.pixelOf(visible.max)).adjusted(-1, -1, 1, 1) &
        QRectF(rect()).adjusted(1, 1, -1, -1);
    painter.setClipRegion(QRegion(rect()) - frame.toRect());
    painter.fillRect(rect(), QColor(12, 14, 20, 130));
    painter.setClipping(false);
    painter.setPen(QPen(accentColour, 1.5));
    painter.drawRect(frame);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    m_plan.panTo(m_projection.groundAt(event->position()));
}

} // namespace chicane
