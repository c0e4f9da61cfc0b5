#pragma once

#include "formats/io/file_log.h"
#include "formats/models/mesh_file.h"

namespace chicane {

/// The scene of a .gltf or .glb file, as one mesh. Its buffers and pictures are looked for from `folder`.
Result<MeshFile> readGltf(const QByteArray& bytes, const QDir& folder, FileLog& files);

} // namespace chicane
