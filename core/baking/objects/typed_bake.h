#pragma once

#include "core/model/baked.h"

namespace chicane {

/// The objects that a tile brings to its cell. If the tile has properties, the
/// first is one of no type that holds them.
void addCarriedObjects(std::vector<PlacedObject>& objects, const Cell& cell, const TileKind& kind,
                       const Placement& placement);

/// Makes the level's typed objects, its list of types and its index afresh. The first `maxObjects` that tiles carry
/// are among them.
void bakeTypedObjects(Baked& baked);

/// From values that are filled in. It knows of no path.
ObjectAction actionOf(const ObjectType& type, const Properties& values);

} // namespace chicane
