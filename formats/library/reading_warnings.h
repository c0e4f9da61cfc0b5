#pragma once

#include "core/model/track.h"

namespace chicane {

/// What the track's file, or the tile sets that it names, lack or misspell. It bakes nothing, so it is quick.
std::vector<std::string> readingWarnings(const Track& track);

} // namespace chicane
