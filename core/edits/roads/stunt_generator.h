#pragma once

#include "core/edits/roads/circuit_generator.h"

namespace chicane {

/// The settings must be in range.
Result<Track> generateStuntTrack(const GeneratorSettings& settings);

} // namespace chicane
