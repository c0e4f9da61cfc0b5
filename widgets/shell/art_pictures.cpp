#include "widgets/shell/art_pictures.h"

#include "core/baking/tiles/square_grid.h"
#include "drawing/mesh_picture.h"
#include "drawing/object_icons.h"
#include "widgets/gestures/tool.h"
#include "widgets/shell/theme.h"

#include <QPainter>

namespace chicane {
namespace {

constexpr QColor roadMarkColour{90, 230, 140};

PlanProjection projectionOfTile(const TileKind& kind, int pixels) {
    PlanProjection projection;
    projection.zoom = pixels / (cellSize * std::max(kind.footprint.columns, kind.footprint.rows));
    projection.pixels = QSize{pixels, pixels};
    return projection;
}

QImage planOf(const TileKind& kind, int pixels) {
    QImage image(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    PlanPainter::paintLooseTile(painter, kind, {}, projectionOfTile(kind, pixels));
    return image;
}

QIcon framedWhenSelected(QImage image) {
    QIcon icon(QPixmap::fromImage(image));
    QPainter painter(&image);
    painter.setPen(QPen(accentColour, image.width() / 7.5, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(image.rect());
    painter.end();
    icon.addPixmap(QPixmap::fromImage(image), QIcon::Selected);
    return icon;
}

void paintCarried(QPainter& painter, const Contents& contents, const PlanProjection& projection) {
    painter.setPen(QPen(QColor{70, 170, 255}, 1.5));
    for (const Volume& water : contents.volumes) {
        painter.drawRect(QRectF(projection.pixelOf(water.bounds().min), projection.pixelOf(water.bounds().max)));
    }
    painter.setPen(QPen(accentColour, 2));
    for (const Marker& marker : contents.markers) {
        const auto at = [&](double x, double z) { return projection.pixelOf(marker.placement.toWorld({x, 0, z})); };
        painter.drawPolyline(QPolygonF{at(-7, -4), at(0, 4), at(7, -4)});
    }
    painter.setPen(Qt::black);
    for (const Light& light : contents.lights) {
        painter.setBrush(QColor{light.colour.red, light.colour.green, light.colour.blue});
        painter.drawEllipse(projection.pixelOf(light.placement.position), 3, 3);
    }
}

} // namespace

QIcon thumbnailOf(const TileKind& kind) {
    return framedWhenSelected(planOf(kind, 2 * tileVoxels));
}

QIcon thumbnailOf(const TypeSpec& type, const Assets& assets) {
    if (const PropKind* model = type.model ? assets.findProp(*type.model) : nullptr) {
        return thumbnailOf(*model->mesh);
    }
    if (type.shape == ObjectShape::Path) {
        return iconNamed("path");
    }
    const QPixmap picture = QPixmap::fromImage(pictureOfIcon(type.icon, qColourOf(type.colour), 96));
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

QIcon thumbnailOf(const Mesh& mesh) {
    return framedWhenSelected(portraitOf(mesh, 84));
}

QImage portraitOf(const Mesh& mesh, int pixels, const Orbit& from) {
    const Vec3 forward = from.forward();
    const Mat3 view{rightOf(forward), glm::cross(forward, rightOf(forward)), forward};
    const QImage picture = pictureOf(mesh, view, 2 * pixels / glm::length(mesh.bounds.size()))
                               .image.scaled(pixels, pixels, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    QImage square(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
    square.fill(Qt::transparent);
    QPainter(&square).drawImage((pixels - picture.width()) / 2, (pixels - picture.height()) / 2, picture);
    return square;
}

void paintRoadMarks(QPainter& painter, const TileKind& kind, const PlanProjection& projection) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(roadMarkColour, 4, Qt::SolidLine, Qt::FlatCap));
    for (const Side side : kind.openings.sides()) {
        const Placement edge{kind.course ? kind.course->mouth(side) : sideVector(side) * (cellSize / 2),
                             sideVector(side)};
        painter.drawLine(projection.pixelOf(edge.toWorld({-kind.width / 2, 0, 0})),
                         projection.pixelOf(edge.toWorld({kind.width / 2, 0, 0})));
    }
    QPolygonF line;
    for (const Vec3& point :
         kind.bends.empty() && kind.openings == kind.found->openings ? kind.found->centreLine : kind.bends) {
        line.push_back(projection.pixelOf(point));
    }
    painter.setPen(QPen(roadMarkColour, 1.5, Qt::DashLine));
    painter.drawPolyline(line);
    painter.restore();
}

QImage roadPictureOf(const TileKind& kind, int pixels) {
    const SquareGrid squares{kind.footprint};
    QImage tint(squares.size().x, squares.size().y, QImage::Format_ARGB32);
    for (int slot = 0; slot < squares.count(); ++slot) {
        const bool isRoad = kind.found->drivable[slot] && kind.hasRoad();
        tint.setPixel(squares.at(slot).x, squares.at(slot).y, isRoad ? roadMarkColour.rgba() : 0);
    }
    const PlanProjection projection = projectionOfTile(kind, pixels);
    QImage image = planOf(kind, pixels);
    QPainter painter(&image);
    painter.setOpacity(0.18);
    painter.drawImage(
        QRectF(projection.pixelOf(kind.footprint.size() / -2.0), projection.pixelOf(kind.footprint.size() / 2.0)),
        tint);
    painter.setOpacity(1);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRoadMarks(painter, kind, projection);
    paintCarried(painter, kind.carried, projection);
    return image;
}

Vec3 pointInRoadPicture(const TileKind& kind, const QPointF& share) {
    return projectionOfTile(kind, 1).groundAt(share);
}

} // namespace chicane
