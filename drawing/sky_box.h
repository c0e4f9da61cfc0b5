#pragma once

#include "drawing/sky.h"

#include <QImage>

namespace chicane {

/// One side of a sky box, as someone sees it who looks along `forward` with `upward` at the top.
QImage skyBoxSide(const Sky& sky, const Vec3& forward, const Vec3& upward);

} // namespace chicane
