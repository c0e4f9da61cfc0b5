#include "drawing/object_icons.h"

#include <QPainter>
#include <QPainterPath>

namespace chicane {
namespace {

QPainterPath outlineThrough(std::initializer_list<QPointF> corners) {
    QPainterPath path;
    path.addPolygon(QPolygonF(corners));
    path.closeSubpath();
    return path;
}

/// In a square from -10 to 10.
QPainterPath signOf(ObjectIcon icon) {
    QPainterPath path;
    switch (icon) {
    case ObjectIcon::Dot:
        path.addEllipse({0, 0}, 3, 3);
        break;
    case ObjectIcon::Coin:
        path.addEllipse({0, 0}, 6.6, 6.6);
        path.addEllipse({0, 0}, 5.2, 5.2);
        path.addRect(-0.9, -3.2, 1.8, 6.4);
        break;
    case ObjectIcon::Star:
        path.moveTo(0, -7);
        for (int corner = 1; corner < 10; ++corner) {
            const Vec3 way = headingVector(36.0 * corner) * (corner % 2 == 0 ? 7.0 : 3.0);
            path.lineTo(way.x, -way.z);
        }
        break;
    case ObjectIcon::Flag:
        return outlineThrough({{-4, 6.5}, {-4, -6}, {6, -2.5}, {-2.3, 1}, {-2.3, 6.5}});
    case ObjectIcon::Camera:
        return outlineThrough(
            {{-6.2, -3.6}, {2, -3.6}, {2, -1}, {6.4, -3.6}, {6.4, 3.6}, {2, 1}, {2, 3.6}, {-6.2, 3.6}});
    case ObjectIcon::Bolt:
        return outlineThrough({{2, -7.5}, {-4.8, 1.2}, {-0.6, 1.2}, {-2, 7.5}, {4.8, -1.2}, {0.6, -1.2}});
    case ObjectIcon::Hazard:
        path = outlineThrough({{0, -7.2}, {6.6, 4.6}, {-6.6, 4.6}});
        path.addRect(-0.8, -3, 1.6, 4);
        path.addRect(-0.8, 2, 1.6, 1.5);
        break;
    case ObjectIcon::Light:
        path.addEllipse({0, 0}, 3, 3);
        for (int ray = 0; ray < 8; ++ray) {
            path.addPath(
                QTransform().rotate(45 * ray).map(outlineThrough({{-0.7, 4.4}, {0.7, 4.4}, {0.7, 7.2}, {-0.7, 7.2}})));
        }
        break;
    case ObjectIcon::Sound:
        path = outlineThrough({{-6, -2.2}, {-3, -2.2}, {1.5, -6}, {1.5, 6}, {-3, 2.2}, {-6, 2.2}});
        path.addRoundedRect(3.6, -3, 1.6, 6, 0.8, 0.8);
        break;
    }
    return path;
}

} // namespace

QImage pictureOfIcon(ObjectIcon icon, const QColor& colour, int pixels) {
    constexpr QColor ink{20, 22, 28};
    QImage picture(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setWindow(-11, -11, 22, 22);
    painter.setPen(QPen(ink, 1));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF{0, 0}, 10, 10);
    painter.fillPath(signOf(icon), qGray(colour.rgb()) > 100 ? ink : QColor(Qt::white));
    return picture;
}

} // namespace chicane
