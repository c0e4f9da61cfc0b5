#pragma once

#include "drawing/overlay.h"
#include "widgets/document/document.h"

namespace chicane {

/// A velocity is drawn as the distance that it covers in this time.
inline constexpr double velocityHandleSeconds = 0.5;

/// Where the chain has no speed, the handle is as long as a usual beam's.
template <typename Point>
Vec3 velocityHandleOf(const Point& point) {
    const Vec3 velocity = Point::hasSpeed ? point.velocity : unitOr(point.velocity, Vec3{0}) * BeamPoint::usualSpeed;
    return point.position + velocity * velocityHandleSeconds;
}

/// The handles and names of the objects over the region, whichever tool is in hand, the selection, and the errors.
void markObjects(Overlay& overlay, const Document& document, const Box& region, std::optional<Category> inHand);

/// A square, a diamond at `tip` for its velocity, and a line down to the ground.
void markChainPoint(Overlay& overlay, const Vec3& position, const Vec3& tip, std::optional<double> speed,
                    bool selected);

template <typename Point>
void markChainPoint(Overlay& overlay, const Point& point, bool selected) {
    const std::optional<double> speed = Point::hasSpeed ? std::optional(glm::length(point.velocity)) : std::nullopt;
    markChainPoint(overlay, point.position, velocityHandleOf(point), speed, selected);
}

/// From a raised point down to the ground, so that the eye can tell where in space it is.
void markDrop(Overlay& overlay, const Vec3& point, bool selected);

/// The least radius of the pieces on either side of a point, and the speed that it allows.
void markTightestBend(Overlay& overlay, const ArcRoad& road, std::size_t point, const CarSpec& car);

/// The two circular arcs that a piece blends, with their radii; or why there can be no such piece.
void markConstruction(Overlay& overlay, const ChainPoint& from, const ChainPoint& to);

} // namespace chicane
