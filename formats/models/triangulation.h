#pragma once

#include "core/geometry/vec.h"

#include <array>
#include <span>
#include <vector>

namespace chicane {

/// Cuts a face, which may be concave, into triangles that wind as it does. Each is three indices of its corners.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec3> corners);

} // namespace chicane
