#pragma once

#include "core/model/art/type_spec.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

namespace chicane {

/// The list under "objectTypes". In a tile set, a model names no set.
TypeSpecs readTypes(const JsonNode& root, TypeHome home);
JsonText typesJson(const TypeSpecs& types);

/// As a pack lists it.
JsonText typeJson(const ObjectType& type);
/// "point", "path", {"box": [width, height, length]} or {"sphere": radius}.
JsonText shapeJson(ObjectShape shape, const Vec3& size);

} // namespace chicane
