#pragma once

#include "core/geometry/vec.h"

#include <optional>
#include <span>
#include <vector>

namespace chicane::tiled {

struct PointMatch {
    std::vector<std::optional<std::size_t>> sources; ///< For each point now, which one it was; nothing if it is new.
    Vec3 stretch{1}; ///< Of the whole line, along x and z. Negative where it was flipped.
};

/// Tiled's points have no ids. So this finds the move, flip or stretch of a line that accounts for most of its points,
/// and pairs the rest in their order. Both lists are in the line's own frame. `unmoved` is the shift that points have
/// in that frame if they have stayed where they were on the map.
PointMatch matchPoints(std::span<const Vec3> before, std::span<const Vec3> now, const Vec3& unmoved);

} // namespace chicane::tiled
