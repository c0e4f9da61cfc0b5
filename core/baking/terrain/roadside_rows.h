#pragma once

#include "core/model/objects/arc_road.h"

namespace chicane {

/// How a row is laid out. A theme chooses only its models, so no theme changes a race.
struct RowLayout {
    Vec3 size;      ///< Of the solid of each item: along the road, upwards, and away from the road.
    double spacing; ///< From one item to the next.
    double setBack; ///< From the last band to an item's front.
    double mostTurnDegrees = 0;
    bool variesInSize = false;

    /// It has a level floor, and terrain is fitted to it. The others follow the ground.
    bool isBuilding() const { return size.z > 8; }
};

/// Their set-backs let them stand one behind another.
inline RowLayout layoutOf(Roadside row) {
    constexpr std::array<RowLayout, static_cast<std::size_t>(Roadside::Count)> layouts{{
        {{24, 7, 1}, 24, 11, 2},
        {{1.5, 22, 1.5}, 90, 1},
        {{36, 11, 1.5}, 42, 14, 5},
        {{24, 5, 6}, 24, 3.5, 3, true},
        {{2.5, 14, 2.5}, 30, 23, 180, true},
        {{12, 16, 12}, 320, 18, 10},
        {{72, 30, 30}, 74, 18},
        {{48, 22, 30}, 48, 4},
    }};
    return layouts[static_cast<std::size_t>(row)];
}

} // namespace chicane
