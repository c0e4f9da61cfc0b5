#pragma once

#include "formats/models/material.h"

namespace chicane {

/// Paints a model's materials and vertex colours into one texture, which holds only what its faces show. That texture
/// never wraps, so a face is cut where its picture repeats.
Mesh meshOfFaces(std::span<const Material> materials, std::span<const Face> faces);

} // namespace chicane
