#pragma once

#include "core/edits/roads/stunt_edits.h"

namespace chicane {

/// A straight of tile road, part of which an arc road with a stunt is to take the place of.
struct TileStraight {
    TileMap tiles;           ///< Before the stunt, so that a smaller one gives them back.
    std::vector<Cell> cells; ///< In the order that they are driven.
    Side way;
    std::size_t chosen; ///< The stunt begins at this one, or as far before it as it must.
    std::string roadId;
};

/// Nothing unless the cell is level, straight road with no start or finish.
std::optional<TileStraight> straightThrough(const Baked& baked, const Cell& cell, const std::string& roadId);

Result<PlacedStunt> placeStunt(const TileStraight& straight, const StuntSpec& spec);

/// The scenery that it reaches over goes too.
Result<Track> putStunt(Track track, const Assets& assets, const TileStraight& straight, const ArcRoad& road);

} // namespace chicane
