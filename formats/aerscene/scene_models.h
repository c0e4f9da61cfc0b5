#pragma once

#include "core/level/contents.h"
#include "formats/io/files.h"

/// OBJ models as the Neko engine loads them: a folder each, every corner with all three indices, a material to a
/// group, and a sidecar for each model and image. `folder` is from its data folder, and its last part names the model.
namespace chicane {

/// With the instances baked in, moved by `shift`.
NamedFiles visualModel(const std::string& folder, std::span<const MeshInstance> instances, const Vec3& shift);

/// At a hundredth of its size, since the engine scales colliders up.
NamedFiles colliderModel(const std::string& folder, std::span<const Triangle> triangles, const Vec3& shift);

} // namespace chicane
