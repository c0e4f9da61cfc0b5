#pragma once

#include "core/model/baked.h"
#include "drawing/overlay.h"

namespace chicane {

/// What cannot be seen of the typed objects over the region: their icons, the outlines of zones, paths, the ways that
/// solids move, and links.
void markTypedObjects(Overlay& overlay, const Baked& baked, const Box& region, CategorySet hidden);

/// An arrow from one object to another.
void markLink(Overlay& overlay, const Vec3& from, const Vec3& to, const QColor& colour);

} // namespace chicane
