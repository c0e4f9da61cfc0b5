#pragma once

#include "core/level/theme.h"
#include "core/model/basics/range.h"
#include "core/model/basics/unknown_keys.h"

#include <map>

namespace chicane {

inline constexpr Range fogDistanceRange{300, 20'000};

/// A theme as a tile set defines it, with names in place of meshes.
struct ThemeSpec : Theme {
    /// For a built-in road style, the colour and then the stripe of its "lanes" and of each band.
    std::map<std::string, std::map<std::string, std::vector<Colour>>> roads;
    /// For a cover or a roadside row, the props that it chooses among. What it leaves out is as in the city.
    std::map<std::string, std::vector<std::string>> scenery;
    UnknownKeys unknown;

    bool operator==(const ThemeSpec&) const = default;
};

using ThemeSpecs = std::map<std::string, ThemeSpec>;

} // namespace chicane
