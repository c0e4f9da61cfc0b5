#pragma once

#include "core/model/art/type_spec.h"
#include "formats/tiled/tiled_values.h"

namespace chicane::tiled {

/// A designer's types are Tiled's classes. An object's class is its type, a box is a rectangle, a sphere an ellipse,
/// and a link a reference to an object.

/// For Tiled's list of object types, which later versions import as classes.
Json classesOf(const KnownTypes& types);
/// What a map remembers of them, since its reader has no tile sets at hand.
Json classesNote(const KnownTypes& types);
/// None, if it is not as classesNote wrote it.
TypeSpecs classesFrom(const Json& note);

/// Gives Tiled's point the shape of its type, and each property its type. `tiledIds` are by the objects' own ids.
void dressAsClass(Json& tiled, const Json& object, const ObjectType* type, const std::map<std::string, int>& tiledIds);

/// Takes an object's place, heading and size from a rectangle or an ellipse with this corner.
void adoptOutline(Json& object, const JsonNode& node, const Placement& corner, const ObjectType* type);
/// Spells colours as a track does, and forgets those of Tiled's types that the object's own type stands for.
void adoptClassValues(ReadProperties& properties, const ObjectType* type);

} // namespace chicane::tiled
