#pragma once

#include "formats/packs/common/pack.h"

namespace chicane {

/// One HTML file that holds the player, the simulation and every track.
Result<NamedFiles> buildWebPack(const Pack& pack);

Problems checkWeb(const Baked& track);

} // namespace chicane
