#pragma once

#include "core/model/art/theme_spec.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

namespace chicane {

/// The list under "themes", in a tile set.
ThemeSpecs readThemes(const JsonNode& root);
JsonText themesJson(const ThemeSpecs& themes);

} // namespace chicane
