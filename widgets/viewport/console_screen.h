#pragma once

#include "drawing/camera.h"
#include "formats/packs/virtualboy/stage/figure.h"

#include <QImage>
#include <QRectF>

class QPainter;

namespace chicane {

/// How the 3D view and the play-test are drawn. All but the first are the Virtual Boy's screen.
enum class Look : std::uint8_t { Colour, Mono, SideBySide, Anaglyph };

inline constexpr QSize consolePixels{384, 224};

struct Caption {
    Qt::Alignment corner;
    QString text;
};

/// Where in an area the screen goes: as large as fits, in the middle.
QRectF consoleScreenIn(const QRectF& area, Look look);

/// Lines in four shades of red. What the camera looks at is in the plane of the screen.
QImage consolePicture(Look look, Camera camera, std::span<const vb::Line> lines, std::span<const Caption> captions);

void paintConsole(QPainter& painter, const QRectF& area, Look look, const QImage& picture);

} // namespace chicane
