#pragma once

#include "core/level/level.h"
#include "core/model/basics/result.h"

namespace chicane {

/// One OBJ to look at. It has a single group, since the engine merges the bounds of several wrongly.
struct SceneModel {
    /// They share a texture. The engine turns a model wrongly and culls it unturned, so each is turned in the OBJ.
    std::vector<MeshInstance> parts;
    /// Of the scene's objects that show it.
    std::vector<Vec3> places;
};

/// As much of a level as a scene can hold.
struct SceneGeometry {
    std::vector<SceneModel> models;
    std::vector<Solid> solids;
    /// A triangle of a solid is left out unless the y of its normal is above this.
    double leastNormalY = 0;
    std::vector<std::string> leftOut;
};

/// It fails only if the road alone is too much.
Result<SceneGeometry> sceneGeometryOf(const Level& level);

} // namespace chicane
