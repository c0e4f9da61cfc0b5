#pragma once

#include "core/model/track.h"

/// The cells that a brush covers.
namespace chicane {

/// From one cell to another, a step sideways or diagonally at a time.
std::vector<Cell> lineOfCells(const Cell& from, const Cell& to);

/// Along the longer side of the box between the two, then along the other, as a road would go.
std::vector<Cell> elbowOfCells(const Cell& from, const Cell& to);

std::vector<Cell> boxOfCells(const Cell& from, const Cell& to);

/// Round the edge of that box, from `from` back to it, setting out along its row.
std::vector<Cell> ringOfCells(const Cell& from, const Cell& to);

/// Those that can be reached from the first, side by side, through the same kind of tile or through grass.
std::vector<Cell> floodedCells(const Track& track, const Cell& first);

} // namespace chicane
