#pragma once

#include "core/baking/arcs/cross_section.h"

#include <functional>

namespace chicane {

/// Spaces out the rows that are switched on beside a piece, and on terrain gives them slabs.
void planRoadside(BakedPiece& piece, std::span<const CrossSection> sections);

/// Stands an item on the ground, unless that is out of the road's reach, or wet, or `isTaken` there by another road.
void addRoadsideItem(Contents& contents, const Baked& baked, const RoadsideSpot& spot,
                     const std::function<bool(const Vec3&)>& isTaken);

} // namespace chicane
