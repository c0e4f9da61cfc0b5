#pragma once

#include "core/model/art/road_style.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

namespace chicane {

/// From "#rrggbb", or from a list of red, green and blue.
Colour colourFrom(const JsonNode& node);

/// The list under "roadStyles", in a track or a tile set.
RoadStyles readStyles(const JsonNode& root);
JsonText stylesJson(const RoadStyles& styles);

} // namespace chicane
