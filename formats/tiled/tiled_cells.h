#pragma once

#include "formats/tiled/tiled_values.h"

/// The numbers of a tile layer's cells, row by row.
namespace chicane::tiled {

/// As a list that people can read, or compressed if that would be large.
void addCells(Json& layer, const std::vector<std::uint32_t>& cells);

/// Those of the layer itself, or of one chunk of an infinite map's layer.
std::vector<std::uint32_t> cellsOf(const JsonNode& layer, const JsonNode& chunk, std::size_t count);

} // namespace chicane::tiled
