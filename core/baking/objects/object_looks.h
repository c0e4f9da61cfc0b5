#pragma once

#include "core/model/art/tile_set.h"

namespace chicane {

/// How an object of this type looks in a race, with this box round its shape. With no model, that follows from its
/// effect, in its colour.
Mesh meshOfObject(const TypeSpec& type, const Box& box, const Assets& assets);

/// What cars meet of a solid that stands still.
std::vector<Triangle> trianglesOfShape(ObjectShape shape, const Box& box);

} // namespace chicane
