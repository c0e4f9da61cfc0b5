#include "core/analysis/rules/rules.h"
#include "core/level/level_queries.h"

namespace chicane::rules {

void unbridgedGaps(const Baked& baked, Problems& problems) {
    const TileMap& tiles = baked.track.tiles;
    const Route& route = *baked.level.route;
    std::set<Cell> seen;
    for (const RouteEdge& edge : route.edges) {
        const Cell cell = cellOfRoadAt((route.waypoints[edge.from].position + route.waypoints[edge.to].position) / 2.0);
        const TileKind* kind = tiles.at(cell) ? baked.assets->find(tiles.refOf(tiles.at(cell))) : nullptr;
        if (kind == nullptr || !kind->found->gap || edge.kind == EdgeKind::Beam || !seen.insert(cell).second) {
            continue;
        }
        bool hasRamp = false;
        forEachNear(baked.level, &ChunkIndex::ramps, Box{cell.centre(), cell.centre()}.grown(cellSize),
                    [&](const RampOutline&) { hasRamp = true; });
        if (!hasRamp) {
            problems.push_back(
                {"gap-without-ramps", Severity::Warning,
                 fmt::format(R"(The road has a gap here: give "{}" its ramps in the Sets panel)", kind->label),
                 cell.centre()});
        }
    }
}

} // namespace chicane::rules
