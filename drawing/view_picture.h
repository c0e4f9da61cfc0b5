#pragma once

#include "core/baking/bake.h"

#include <QImage>

namespace chicane {

/// The one that the designer chose, or else a view over the start.
Viewpoint thumbnailViewOf(const Baked& baked);

/// That view in perspective, with sky and shadows. It needs no display, so every machine writes the same packs.
QImage thumbnailPicture(const Baked& baked, const QSize& size);

} // namespace chicane
