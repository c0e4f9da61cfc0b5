#include "widgets/play/cockpit.h"

#include <QPainterPath>

namespace chicane {

void paintCockpit(QPainter& painter, const QSizeF& size, const QColor& paint, double steering) {
    constexpr QColor trim{26, 28, 34};
    constexpr double lockDegrees = 110;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save();
    painter.scale(size.width(), size.height());
    const auto fillHump = [&](double inset, double edge, double top, const QColor& colour) {
        QPainterPath path({inset, 1});
        path.lineTo(inset, edge);
        path.quadTo(0.5, 2 * top - edge, 1 - inset, edge);
        path.lineTo(1 - inset, 1);
        painter.fillPath(path, colour);
    };
    fillHump(0.08, 0.84, 0.73, paint.darker(125));
    fillHump(0, 0.86, 0.79, trim);
    painter.setPen(Qt::NoPen);
    painter.setBrush(trim);
    painter.drawPolygon(
        QPolygonF{{0, 0.9}, {0, 0}, {1, 0}, {1, 0.9}, {0.975, 0.9}, {0.93, 0.045}, {0.07, 0.045}, {0.025, 0.9}});
    painter.restore();

    const double radius = 0.22 * size.height();
    painter.translate(size.width() / 2, size.height() + 0.1 * radius);
    painter.rotate(lockDegrees * steering);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(70, 75, 88), 0.17 * radius));
    painter.drawEllipse(QPointF(0, 0), radius, radius);
    painter.drawLine(QPointF(-radius, 0), QPointF(radius, 0));
    painter.setPen(QPen(paint, 0.17 * radius, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(QRectF(-radius, -radius, 2 * radius, 2 * radius), 85 * 16, 10 * 16);
    painter.restore();
}

} // namespace chicane
