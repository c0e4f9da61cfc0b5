#pragma once

#include "formats/packs/pack.h"

namespace chicane {

/// A RomFS image with a manifest and, for each track, the binary level and the waypoints as JSON.
Result<NamedFiles> buildSwitchPack(const Pack& pack);

} // namespace chicane
