#pragma once

#include "core/level/level.h"

namespace chicane::stk {

/// The part of a level that is near its route. On a large map, the rest would only slow the game down.
struct Surroundings {
    std::vector<MeshInstance> meshes;
    std::vector<Solid> solids;
    std::vector<Volume> volumes;
    std::vector<Light> lights;

    /// How far from the route a kart can see, and drive.
    static constexpr double sight = 2000;
    static constexpr double roam = 500;

    /// Without the ground.
    static Surroundings of(const Level& level);
};

} // namespace chicane::stk
