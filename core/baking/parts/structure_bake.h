#pragma once

#include "core/model/art/tile_set.h"

/// What holds a raised road up, and keeps cars on it.
namespace chicane {

inline constexpr double barrierHeight = 5.5;
inline constexpr Colour concrete = Colour::fromHex(0xB9B4A8);
inline constexpr std::array barrierStripes{Colour::fromHex(0xF4F1E8), Colour::fromHex(0x27B3AE)};

/// Along each side of a tile that has no opening, except where an arc road comes through.
void addBarriers(Contents& contents, Openings openings, const Cutaway& cutaway = {});

/// A column from inside a deck down to a height, or a little past it.
void addColumn(Contents& contents, const Vec3& top, double bottom, Category source);

/// Where the columns under a tile stand, from its middle.
std::array<Vec3, 4> pierOffsets();

/// Those four columns, through the level below the cell.
void addPier(Contents& contents, const Cell& cell);

} // namespace chicane
