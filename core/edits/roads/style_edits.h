#pragma once

#include "core/model/road_styles.h"

namespace chicane {

/// The track's roads follow a style that is renamed, and their switches a band that is renamed or removed. The style
/// itself is left to whoever keeps it.
Track withRoadsRestyled(Track track, const RoadStyle& before, const RoadStyle& after);

/// What a road stores for a style.
inline std::string storedStyleName(const std::string& name) {
    return name == defaultStyleName ? "" : name;
}

std::size_t countOfStyle(const Track& track, const std::string& name);

} // namespace chicane
