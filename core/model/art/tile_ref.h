#pragma once

#include "core/model/art/footprint.h"

#include <string>

namespace chicane {

/// A tile's name in a track, or a prop's.
struct TileRef {
    std::string set;
    std::string name;
    /// Each cell of a map says which part of its piece it holds, so edits and merges need no tile set to keep it whole.
    PiecePart part;

    TileRef whole() const { return {set, name}; }
    auto operator<=>(const TileRef&) const = default;
};

} // namespace chicane
