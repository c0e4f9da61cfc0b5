#pragma once

#include "core/level/contents.h"
#include "formats/io/file_log.h"

namespace chicane {

struct ObjModel {
    Mesh mesh;
    std::size_t vertexCount = 0; ///< Of the file, as is the box round them.
    Box vertexBounds;
    std::vector<std::string> warnings;
};

/// A face takes its colour from its material's texture, or else its vertices, or else its material. Materials and
/// textures are looked for from `folder`; a missing one is a warning.
Result<ObjModel> readObj(const QByteArray& bytes, const QDir& folder, FileLog& files);

} // namespace chicane
