#pragma once

#include "formats/io/file_log.h"
#include "formats/models/mesh_file.h"

namespace chicane {

/// Materials and textures are looked for from `folder`; a missing one is a warning.
Result<MeshFile> readObj(const QByteArray& bytes, const QDir& folder, FileLog& files);

} // namespace chicane
