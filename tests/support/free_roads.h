#pragma once

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/chain_edits.h"
#include "tests/support/fixtures.h"

namespace chicane::test {

inline RoadPoint roadPointAt(double x, double z, double heading, double height = 0, double width = roadWidth) {
    return {{{{x, height, z}, headingVector(heading)}}, width};
}

/// Clockwise in the plan: east along z = 400 from x = 500 to 1300, and back along z = 800.
inline ArcRoad ovalRoad(const std::string& style = {}) {
    return {.id = "oval",
            .closed = true,
            .points = {roadPointAt(500, 400, 90), roadPointAt(1300, 400, 90), roadPointAt(1300, 800, 270),
                       roadPointAt(500, 800, 270)},
            .style = style};
}

inline Track trackOfRoads(const std::vector<ArcRoad>& roads, Track track = {}) {
    for (const ArcRoad& road : roads) {
        track = must(putArcRoad(track, *city(), road));
    }
    return track;
}

/// Beside the oval's first straight, which it leaves and joins at a tangent.
inline ArcRoad pitLaneRoad() {
    return {.id = "pit",
            .points = {roadPointAt(560, 400, 90, 0, 24), roadPointAt(760, 340, 90, 0, 24),
                       roadPointAt(1040, 340, 90, 0, 24), roadPointAt(1240, 400, 90, 0, 24)}};
}

} // namespace chicane::test
