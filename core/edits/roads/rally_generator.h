#pragma once

#include "core/edits/tiles/generator.h"

namespace chicane {

/// The settings must be in range.
Result<Track> generateRally(const GeneratorSettings& settings);

} // namespace chicane
