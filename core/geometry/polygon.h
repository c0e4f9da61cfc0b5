#pragma once

#include <cstddef>
#include <vector>

namespace chicane {

/// The part of a convex polygon where `depthOf` a corner is not negative. `between` gives the corner a share of the way
/// from one to another.
template <typename Corner>
std::vector<Corner> partWhere(const std::vector<Corner>& polygon, auto&& depthOf, auto&& between) {
    std::vector<Corner> part;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Corner& from = polygon[index];
        const Corner& to = polygon[(index + 1) % polygon.size()];
        const double fromDepth = depthOf(from);
        const double toDepth = depthOf(to);
        if (fromDepth >= 0) {
            part.push_back(from);
        }
        if (fromDepth * toDepth < 0) {
            part.push_back(between(from, to, fromDepth / (fromDepth - toDepth)));
        }
    }
    return part;
}

} // namespace chicane
