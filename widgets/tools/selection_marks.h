#pragma once

#include "core/model/selection.h"
#include "formats/pictures/overlay.h"

namespace chicane {

inline constexpr QColor selectedColour{96, 200, 255};

/// A tinted rectangle at the bottom of the box.
void markBox(Overlay& overlay, const Box& box, const QColor& edge);

/// The outline of a force field, or of one gate of a teleporter.
void markSheet(Overlay& overlay, Volume sheet, const QColor& colour);

/// Tints and outlines what is selected, as far as it is over the region.
void markSelection(Overlay& overlay, const Track& track, const Selection& selection, const Box& region,
                   const QColor& colour);

} // namespace chicane
