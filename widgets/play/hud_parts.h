#pragma once

#include "core/level/level.h"

#include <QPainter>

/// What the race display and the game's screens are drawn with.
namespace chicane::hud {

inline constexpr int margin = 14;
inline constexpr QColor amber{255, 176, 32};
inline constexpr QColor dimText{190, 197, 210};
inline constexpr QColor good{110, 230, 130};
inline constexpr QColor bad{255, 110, 110};

/// As the built-in cars are painted.
inline constexpr std::array<QColor, maxRacers> racerColours{QColor{235, 72, 64}, QColor{72, 140, 245},
                                                            QColor{250, 204, 48}, QColor{84, 200, 96}};

inline QString clockText(double seconds) {
    const auto hundredths = static_cast<int>(std::max(0.0, seconds) * 100);
    return QString::asprintf("%d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

inline void panel(QPainter& painter, const QRect& box, int opacity = 185) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor{14, 16, 22, opacity});
    painter.drawRoundedRect(box, 8, 8);
}

inline void dot(QPainter& painter, const QPointF& middle, double radius, const QColor& colour) {
    painter.setPen(QPen(QColor{14, 16, 22}, 1));
    painter.setBrush(colour);
    painter.drawEllipse(middle, radius, radius);
}

inline void useFont(QPainter& painter, int pixels) {
    QFont font = painter.font();
    font.setPixelSize(pixels);
    font.setBold(pixels > 15);
    painter.setFont(font);
}

inline void text(QPainter& painter, const QRect& box, int flags, int pixels, const QColor& colour,
                 const QString& words) {
    useFont(painter, pixels);
    painter.setPen(colour);
    painter.drawText(box, flags | Qt::AlignVCenter, words);
}

inline void banner(QPainter& painter, const QPoint& middle, int pixels, const QColor& colour, const QString& words) {
    useFont(painter, pixels);
    QRect box = painter.fontMetrics().boundingRect(QRect(), Qt::AlignCenter, words).adjusted(-14, -7, 14, 7);
    box.moveCenter(middle);
    panel(painter, box, 225);
    text(painter, box, Qt::AlignHCenter, pixels, colour, words);
}

} // namespace chicane::hud
