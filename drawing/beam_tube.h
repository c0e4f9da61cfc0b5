#pragma once

#include "core/level/beam_path.h"
#include "core/level/contents.h"

namespace chicane {

/// u is the time that the beam takes to get here from its start, for the pulses; v picks the colour of its speed.
Mesh tubeOf(const BeamPath& beam);

/// The same for a game that has no shader for it: a second of pulses is in the texture, which repeats along u.
Mesh pulsedTubeOf(const BeamPath& beam);

} // namespace chicane
