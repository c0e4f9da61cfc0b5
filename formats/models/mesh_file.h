#pragma once

#include "core/level/contents.h"

#include <string>

namespace chicane {

struct MeshFile {
    Mesh mesh;
    /// These three are of the file. The mesh has more triangles where a picture repeats.
    std::size_t triangleCount = 0;
    std::size_t vertexCount = 0;
    Box vertexBounds;
    std::vector<std::string> warnings;
};

} // namespace chicane
