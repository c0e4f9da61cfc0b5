#pragma once

#include "core/edits/tiles/poses.h"

/// Which tiles the road brush lays.
namespace chicane {

/// A tile of one cell with exactly these openings, by weight from the first set that has any. A cell always gets the
/// same one, so that a stroke does not flicker as it grows.
std::optional<Pose> plainRoadFor(const Assets& assets, const Cell& cell, Openings openings);

/// Replaces each corner of a stroke by the widest of its set's corners, up to so many cells across, for which there is
/// room: plain straights before and after it, and empty cells inside it.
void widenCorners(TileMap& tiles, const Assets& assets, std::span<const Cell> stroke, int widest);

/// How many cells across the widest corner is that the brush could lay.
int widestCornerOf(const Assets& assets);

} // namespace chicane
