#pragma once

#include "core/level/contents.h"

#include <QImage>
#include <QRectF>

namespace chicane {

struct MeshPicture {
    QImage image;  ///< Clear where the mesh is not.
    QRectF area;   ///< What the image covers, in the view's units.
    QImage shadow; ///< Its outline, if the plan has needed that.
};

/// The columns of a view are its right, its down and the way that it looks.
inline const Mat3 viewFromAbove{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

/// Draws a mesh without perspective and without a display.
/// One that `bleeds` is a pixel larger all round, so that no gap shows between it and the next.
MeshPicture pictureOf(const Mesh& mesh, const Mat3& view, double pixelsPerUnit, bool bleeds = false);

/// From above, of exactly this part of its x and z.
QImage planWithin(const Mesh& mesh, const QRectF& area, double pixelsPerUnit);

} // namespace chicane
