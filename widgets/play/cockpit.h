#pragma once

#include <QColor>
#include <QPainter>

namespace chicane {

/// The pillars, the dashboard and the wheel, over a view of this size. `steering` is 1 at full right.
void paintCockpit(QPainter& painter, const QSizeF& size, const QColor& paint, double steering);

} // namespace chicane
