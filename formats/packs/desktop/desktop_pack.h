#pragma once

#include "formats/packs/pack.h"

namespace chicane {

/// A ZIP with a manifest and, for each track, the binary level, a thumbnail and the route, ramps and beams as JSON.
Result<NamedFiles> buildDesktopPack(const Pack& pack);

} // namespace chicane
