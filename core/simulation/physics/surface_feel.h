#pragma once

#include "core/level/contents.h"

namespace chicane {

struct SurfaceFeel {
    double grip; ///< As a share of the road's.
    double drag; ///< 1/s
};

constexpr SurfaceFeel feelOf(Surface surface) {
    constexpr std::array<SurfaceFeel, static_cast<std::size_t>(Surface::Count)> feels{
        {{1, 0}, {0.65, 0.7}, {0.75, 0.15}, {0.2, 0}, {0.6, 1}, {0.9, 0.2}, {0.45, 0.35}, {1, 0}}};
    return feels[static_cast<std::size_t>(surface)];
}

} // namespace chicane
