#pragma once

#include "core/baking/terrain/ground_look.h"
#include <map>

namespace chicane {

/// 16 x 16 quads with their water, from the node's north-west corner at y = 0. At depth 0 it is the ground that cars
/// meet. A deeper node is an LOD, which keeps under the roads, and has a skirt to hide the cracks beside it.
Mesh meshOf(const Ground& ground, const Theme& theme, const GroundNode& node);

/// Round that mesh, in the world. It costs far less.
Box boundsOf(const Ground& ground, const GroundNode& node);

/// What cars meet there, by surface and from the same corner. The node must begin on the map.
std::map<Surface, std::vector<Triangle>> solidsOf(const Ground& ground, const GroundNode& node);

/// The trees, rocks and crowds on it that the theme has models for.
std::vector<MeshInstance> sprigsOf(const Ground& ground, const Theme& theme, const GroundNode& node);

} // namespace chicane
