#pragma once

#include "core/model/art/tile_set.h"
#include "drawing/plan_painter.h"

#include "drawing/camera.h"
#include <QIcon>

namespace chicane {

/// A tile from above, with a frame round it when it is selected.
QIcon thumbnailOf(const TileKind& kind);
QIcon thumbnailOf(const Mesh& mesh);
/// Its model, or else its icon.
QIcon thumbnailOf(const TypeSpec& type, const Assets& assets);

constexpr Orbit usualPortraitView{.headingDegrees = 153.4, .pitchDegrees = 28.2};

/// From the direction of the orbit, in the middle of a clear square.
QImage portraitOf(const Mesh& mesh, int pixels, const Orbit& from = usualPortraitView);

/// Marks the tile's openings and centre line, which the road brush and the route go by.
void paintRoadMarks(QPainter& painter, const TileKind& kind, const PlanProjection& projection);

/// A tile from above with those marks, its drivable surface tinted, and what it carries.
QImage roadPictureOf(const TileKind& kind, int pixels);

/// The point of the tile's frame at a place in that picture, given in shares of its side.
Vec3 pointInRoadPicture(const TileKind& kind, const QPointF& share);

} // namespace chicane
