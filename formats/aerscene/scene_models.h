#pragma once

#include "formats/aerscene/scene_geometry.h"
#include "formats/io/files.h"

/// OBJ models as the Neko engine loads them: a folder each, every corner with all three indices, one group with
/// one material, and a sidecar for each model and image. `folder` is from its data folder, and its last part names the
/// model.
namespace chicane {

/// With the parts baked in. They must share a texture.
NamedFiles visualModel(const std::string& folder, std::span<const MeshInstance> parts);

/// At a hundredth of its size, since the engine scales colliders up.
NamedFiles colliderModel(const std::string& folder, const SceneGeometry& geometry, const Vec3& shift);

} // namespace chicane
