#include "core/edits/tiles/brush_shapes.h"

#include "core/edits/tiles/road_cells.h"
#include "core/edits/tiles/tile_edits.h"

namespace chicane {
namespace {

std::vector<Cell> cellsThrough(std::initializer_list<Cell> corners) {
    std::vector<Cell> cells{*corners.begin()};
    for (const Cell& corner : corners) {
        std::ranges::copy(cellsTowards(cells.back(), corner), std::back_inserter(cells));
    }
    return cells;
}

} // namespace

std::vector<Cell> lineOfCells(const Cell& from, const Cell& to) {
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z));
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) {
        const Vec3 point = glm::mix(from.centre(), to.centre(), static_cast<double>(step) / steps);
        cells.push_back({cellIndex(point.x), cellIndex(point.z), from.level});
    }
    return cells;
}

std::vector<Cell> elbowOfCells(const Cell& from, const Cell& to) {
    const bool rowFirst = std::abs(to.x - from.x) >= std::abs(to.z - from.z);
    return cellsThrough({from, rowFirst ? Cell{to.x, from.z, from.level} : Cell{from.x, to.z, from.level}, to});
}

std::vector<Cell> boxOfCells(const Cell& from, const Cell& to) {
    std::vector<Cell> cells;
    for (int z = std::min(from.z, to.z); z <= std::max(from.z, to.z); ++z) {
        for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
            cells.push_back({x, z, from.level});
        }
    }
    return cells;
}

std::vector<Cell> ringOfCells(const Cell& from, const Cell& to) {
    if (from.x == to.x || from.z == to.z) {
        return cellsThrough({from, to});
    }
    return cellsThrough({from, {to.x, from.z, from.level}, to, {from.x, to.z, from.level}, from});
}

std::vector<Cell> floodedCells(const Track& track, const Cell& first) {
    const TileMap& tiles = track.tiles;
    const MapSize& size = tiles.size();
    const std::uint16_t kind = tiles.at(first).kind;
    std::vector<bool> seen(static_cast<std::size_t>(size.columns) * size.rows);
    std::vector<Cell> cells;
    const auto reach = [&](const Cell& cell) {
        if (size.contains(cell) && !seen[cell.z * size.columns + cell.x] && tiles.at(cell).kind == kind) {
            seen[cell.z * size.columns + cell.x] = true;
            cells.push_back(cell);
        }
    };
    // An arc road bounds an empty area, as a road of tiles does.
    for (const Cell& cell : tiles.at(first) ? std::set<Cell>{} : cellsUnderArcRoads(track)) {
        seen[cell.z * size.columns + cell.x] = cell.x != first.x || cell.z != first.z;
    }
    reach(first);
    for (std::size_t next = 0; next < cells.size();) {
        const Cell cell = cells[next++];
        for (const Side side : allSides) {
            reach(cell.neighbour(side));
        }
    }
    return cells;
}

} // namespace chicane
