#include "core/edits/roads/tile_stunts.h"

#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/road_cells.h"

namespace chicane {

std::optional<TileStraight> straightThrough(const Baked& baked, const Cell& cell, const std::string& roadId) {
    const TileView view(baked.track.tiles, *baked.assets);
    const auto runs = [&](const Cell& at, Side way) {
        const Openings openings = view.openingsAt(at);
        return at.level == cell.level && openings.count() == 2 && openings.has(way) && openings.has(opposite(way)) &&
               view.slopeAt(at) == Slope::None && view.courseAt(at) == nullptr &&
               view.kindAt(at)->carried.markers.empty();
    };
    Side way = runs(cell, Side::East) ? Side::East : Side::South;
    if (!runs(cell, way)) {
        return std::nullopt;
    }
    if (const Route& route = *baked.level.route;
        !route.empty() && glm::dot(route.edges[route.nearestEdge(cell.centre())].direction, sideVector(way)) < 0) {
        way = opposite(way);
    }
    TileStraight straight{baked.track.tiles, {}, way, 0, roadId};
    Cell at = cell;
    for (; runs(view.beyond(at, opposite(way)), way); at = view.beyond(at, opposite(way))) {
        ++straight.chosen;
    }
    for (; runs(at, way); at = view.beyond(at, way)) {
        straight.cells.push_back(at);
    }
    return straight;
}

Result<PlacedStunt> placeStunt(const TileStraight& straight, const StuntSpec& spec) {
    // Of plain road at each end.
    constexpr double margin = 21;
    const auto count = static_cast<std::size_t>(
        std::ceil((shapeOf(spec, roadWidth, true).samples.back().position.z + 2 * margin) / cellSize));
    if (count > straight.cells.size()) {
        return fail("It needs {} straight tiles in a row, and there are {} here", count, straight.cells.size());
    }
    const Vec3 way = sideVector(straight.way);
    const Vec3 start =
        straight.cells[std::min(straight.chosen, straight.cells.size() - count)].centre() - way * (cellSize / 2);
    const double length = static_cast<double>(count) * cellSize;
    return placeStunt(StuntSite{{.id = straight.roadId, .points = {{{{start, way}}}, {{{start + way * length, way}}}}},
                                margin / length},
                      spec);
}

Result<Track> putStunt(Track track, const Assets& assets, const TileStraight& straight, const ArcRoad& road) {
    track.tiles = straight.tiles;
    track.arcRoads.erase(road.id);
    for (const Cell& cell : straight.cells) {
        if (const double share = nearestShare(road.points.front().position, road.points.back().position, cell.centre());
            share > 0 && share < 1) {
            track.tiles.set(cell, {});
        }
    }
    const TileView view(straight.tiles, assets);
    Track alone{.tiles = TileMap(track.size())};
    alone.arcRoads.put(road);
    for (Cell cell : cellsUnderArcRoads(alone)) {
        cell.level = straight.cells.front().level;
        if (const TileKind* kind = view.kindAt(cell); kind != nullptr && !kind->hasRoad()) {
            track.tiles.set(cell, {});
        }
    }
    return putObject(std::move(track), road);
}

} // namespace chicane
