#pragma once

#include "core/level/contents.h"

#include <span>

/// For the things that are built of faces, and not of voxels.
namespace chicane {

/// A flat, convex polygon whose corners run anticlockwise when seen from outside. What has no area is left out.
void addFace(Mesh& mesh, std::span<const Vec3> corners, std::span<const glm::vec2> uvs);

/// The texture is stretched over each face, with u along x where the face has any.
void addBox(Mesh& mesh, const Box& box, double shareOfTexture = 1);

Vertex vertexBetween(const Vertex& from, const Vertex& to, double share);

/// The part of a mesh that lies over a box, moved by `shift`.
Mesh meshOver(const Mesh& mesh, const Box& box, const Vec3& shift);

/// About its origin.
Mesh scaledMesh(Mesh mesh, double scale);

/// Those that have any area.
std::vector<Triangle> trianglesOf(const Mesh& mesh);

/// It is its own LOD.
void addMesh(Contents& contents, const Placement& placement, Mesh mesh, Category source);
void addSolid(Contents& contents, const Placement& placement, std::vector<Triangle> triangles, Category source);

} // namespace chicane
