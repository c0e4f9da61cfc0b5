#pragma once

#include "core/model/basics/result.h"
#include "core/model/tile_map.h"

#include <span>

namespace chicane {

/// Lays a slope wherever a stroke changes level, on the next two cells that it crosses in a straight line, and
/// follows any slope that is there already. Returns the stroke with each cell on the level that the road then has.
Result<std::vector<Cell>> laySlopes(TileMap& tiles, const Assets& assets, std::span<const Cell> stroke);

/// Whether the road there is a slope, a ramp or a large piece, which the brush joins but never reshapes.
bool isRigid(const TileView& view, const Cell& cell);

/// The other half of the slope in this cell, if there is one.
std::optional<Cell> otherHalfOf(const TileView& view, const Cell& cell);

/// A slope or a ramp counts as on all of its levels: if the cell is empty and over one, this is the slope's cell.
Cell cellOrSlopeBelow(const TileView& view, const Cell& cell);

} // namespace chicane
