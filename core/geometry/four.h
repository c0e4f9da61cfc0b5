#pragma once

#include "core/geometry/vec.h"

#include <array>

namespace chicane {

/// As many numbers as one vector instruction works on: one for each wheel, say.
using Four = std::array<double, 4>;

struct FourVectors {
    Four x;
    Four y;
    Four z;

    Vec3 operator[](std::size_t index) const { return {x[index], y[index], z[index]}; }
    void set(std::size_t index, const Vec3& vector) {
        x[index] = vector.x;
        y[index] = vector.y;
        z[index] = vector.z;
    }
};

} // namespace chicane
