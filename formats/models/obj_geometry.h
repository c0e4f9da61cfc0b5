#pragma once

#include "core/geometry/vec.h"
#include "core/model/basics/result.h"

#include <array>
#include <vector>

namespace chicane {

/// Indexes into an OBJ's lists, or -1 for what the corner does not give.
struct ObjCorner {
    int position = -1;
    int uv = -1;
    int normal = -1;
};

struct ObjTriangle {
    std::array<ObjCorner, 3> corners;
    int material = -1; ///< Among the geometry's names.
};

struct ObjGeometry {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> colours; ///< They count only if each position has one.
    std::vector<glm::vec3> uvs;
    std::vector<glm::vec3> normals;
    std::vector<ObjTriangle> triangles;
    std::vector<std::string> libraries; ///< What follows each `mtllib`.
    std::vector<std::string> materials; ///< And each `usemtl`.
};

/// tinyobjloader reads the materials, but not this: it takes a bad number for 0, passes on corners that do not exist,
/// names no line, and cuts concave faces wrongly.
Result<ObjGeometry> readObjGeometry(std::string_view text);

} // namespace chicane
