#include "widgets/viewport/console_screen.h"

#include <QPainter>

namespace chicane {
namespace {

constexpr std::array shades{0, 110, 180, 255};
/// Each eye's shift, in pixels, for what is very far off.
constexpr double farParallax = 3;

QSize sizeOf(Look look) {
    return {consolePixels.width() * (look == Look::SideBySide ? 2 : 1), consolePixels.height()};
}

/// `side` is -1 for the left eye, 1 for the right and 0 for one between them.
void drawEye(QPainter& painter, const Camera& camera, std::span<const vb::Line> lines, int side, const Vec3& tint) {
    const Vec3 forward = camera.axes()[2];
    const double nearest = camera.nearDistance() * 1.01;
    const double screenDepth = glm::distance(camera.eye, camera.target);
    const auto depthOf = [&](const Vec3& point) { return glm::dot(point - camera.eye, forward); };
    const auto pixelOf = [&](const Vec3& point, const Vec3& otherEnd) {
        const double depth = depthOf(point);
        const Vec3 seen =
            depth >= nearest ? point : glm::mix(point, otherEnd, (nearest - depth) / (depthOf(otherEnd) - depth));
        const double shift = std::max(-4.0, 1 - screenDepth / depthOf(seen)) * farParallax;
        return camera.toPixels(seen).value_or(QPointF{}) + QPointF{side * shift, 0};
    };
    for (const vb::Line& line : lines) {
        if (std::max(depthOf(line.from), depthOf(line.to)) > nearest) {
            const glm::ivec3 colour = tint * static_cast<double>(shades[static_cast<std::size_t>(line.shade)]);
            painter.setPen(QPen(QColor(colour.r, colour.g, colour.b), 0));
            painter.drawLine(pixelOf(line.from, line.to), pixelOf(line.to, line.from));
        }
    }
}

void drawCaptions(QPainter& painter, std::span<const Caption> captions, const QColor& colour) {
    QFont font = painter.font();
    font.setPixelSize(11);
    font.setHintingPreference(QFont::PreferFullHinting);
    font.setStyleStrategy(QFont::NoAntialias);
    painter.setFont(font);
    painter.setPen(colour);
    for (const Caption& caption : captions) {
        painter.drawText(QRect({}, consolePixels).adjusted(8, 4, -8, -4), caption.corner.toInt(), caption.text);
    }
}

} // namespace

QRectF consoleScreenIn(const QRectF& area, Look look) {
    QRectF screen({}, QSizeF(sizeOf(look)).scaled(area.size(), Qt::KeepAspectRatio));
    screen.moveCenter(area.center());
    return screen;
}

QImage consolePicture(Look look, Camera camera, std::span<const vb::Line> lines, std::span<const Caption> captions) {
    camera.pixels = consolePixels;
    QImage picture(sizeOf(look), QImage::Format_RGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_Lighten);
    for (const int side : look == Look::Mono ? std::vector{0} : std::vector{-1, 1}) {
        const bool isCyan = look == Look::Anaglyph && side > 0;
        painter.translate(look == Look::SideBySide && side > 0 ? consolePixels.width() : 0, 0);
        painter.setClipRect(QRect({}, consolePixels));
        drawEye(painter, camera, lines, side, isCyan ? Vec3{0, 1, 1} : Vec3{1, 0, 0});
        drawCaptions(painter, captions, isCyan ? Qt::cyan : Qt::red);
    }
    return picture;
}

void paintConsole(QPainter& painter, const QRectF& area, Look look, const QImage& picture) {
    const QRectF screen = consoleScreenIn(area, look);
    painter.save();
    painter.fillRect(area, QColor(22, 22, 26));
    // Only shrinking is smoothed, or it would drop whole lines.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, screen.width() < picture.width());
    painter.drawImage(screen, picture);
    painter.restore();
}

} // namespace chicane
