#pragma once

#include "formats/pictures/overlay.h"
#include "widgets/document/document.h"

namespace chicane {

/// A velocity is drawn as the distance that it covers in this time.
inline constexpr double velocityHandleSeconds = 0.5;

inline Vec3 velocityHandleOf(const ChainPoint& point) {
    return point.position + point.velocity * velocityHandleSeconds;
}

/// The handles and names of the objects over the region, whichever tool is in hand, the selection, and the errors.
void markObjects(Overlay& overlay, const Document& document, const Box& region);

void markChainPoint(Overlay& overlay, const ChainPoint& point, bool selected);

/// The two circular arcs that a piece blends, with their radii; or why there can be no such piece.
void markConstruction(Overlay& overlay, const ChainPoint& from, const ChainPoint& to);

} // namespace chicane
