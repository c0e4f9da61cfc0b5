#pragma once

#include <compare>
#include <string>

namespace chicane {

/// A tile's name in a track, or a prop's.
struct TileRef {
    std::string set;
    std::string name;

    auto operator<=>(const TileRef&) const = default;
};

} // namespace chicane
