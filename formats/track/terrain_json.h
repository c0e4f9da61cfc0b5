#pragma once

#include "core/model/terrain.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

namespace chicane {

Terrain readTerrain(const JsonNode& node);
/// A line for each patch.
JsonText terrainJson(const Terrain& terrain);

} // namespace chicane
