#pragma once

#include "core/model/arc_path.h"
#include "core/model/road_styles.h"

#include <set>

namespace chicane {

/// The cells on level 0 that an arc road runs through or over, with its bands if the styles are given. Scenery there
/// would reach into it.
inline std::set<Cell> cellsUnderArcRoads(const Track& track, const KnownStyles& styles = {}) {
    std::set<Cell> cells;
    for (const ArcRoad& road : track.arcRoads) {
        for (const ArcStation& station : road.spec().sound() ? stationsOf(road) : std::vector<ArcStation>{}) {
            // Short of the barriers, so that a road along a row of cells takes only that row.
            const double deck = styles.empty() ? station.halfDeckWidth() : station.width / 2 + styles.of(road).reach();
            const double reach = deck - barrierThickness - 1;
            track.size().forEachCellUnder(Box{station.position, station.position}.grown(reach),
                                          [&](const Cell& cell) { cells.insert(cell); });
        }
    }
    return cells;
}

} // namespace chicane
