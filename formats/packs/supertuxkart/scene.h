#pragma once

#include "formats/io/files.h"
#include "formats/packs/supertuxkart/driveline.h"

namespace chicane::stk {

inline constexpr std::size_t mostLights = 2000;

/// scene.xml, with its models, materials and pictures.
NamedFiles sceneFiles(const Level& level, const Driveline& line);

} // namespace chicane::stk
