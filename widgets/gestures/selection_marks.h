#pragma once

#include "core/model/baked.h"
#include "core/model/selection.h"
#include "drawing/overlay.h"

namespace chicane {

inline constexpr QColor selectedColour{96, 200, 255};

/// A tinted rectangle at the bottom of the box.
void markBox(Overlay& overlay, const Box& box, const QColor& edge);

/// Its edges, and an arrow for the way that it faces. One with no size is a dot.
void markHull(Overlay& overlay, const Hull& hull, const QColor& colour);

/// Tints and outlines what is selected, as far as it is over the region.
void markSelection(Overlay& overlay, const Baked& baked, const Selection& selection, const Box& region,
                   const QColor& colour);

} // namespace chicane
