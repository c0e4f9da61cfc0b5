#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void openRoadEnds(const Baked& baked, Problems& problems) {
    const TileView view(baked.track.tiles, *baked.assets);
    const Route& route = *baked.level.route;
    const bool roadIsRoute = baked.track.waypoints.empty() && !route.closed && route.finish != noIndex;
    baked.track.tiles.forEach([&](const Cell& cell, Tile) {
        const Openings openings = view.openingsAt(cell);
        for (const Side side : allSides) {
            if (!openings.has(side) || view.openingsAt(cell.neighbour(side)).has(opposite(side))) {
                continue;
            }
            // Elsewhere it may be a side street, or a gap that waypoints jump.
            const bool stopsRace =
                roadIsRoute && flatDistance(route.waypoints[route.finish].position, cell.centre()) <= cellSize / 2;
            if (stopsRace && std::ranges::count(problems, "broken-road", &Problem::rule) > 0) {
                continue;
            }
            problems.push_back({"open-road-end", stopsRace ? Severity::Error : Severity::Warning,
                                "The road stops here with nothing to join",
                                cell.centre() + sideVector(side) * (cellSize / 2 - 1)});
        }
    });
}

} // namespace chicane::rules
