#pragma once

#include "formats/packs/common/pack.h"

namespace chicane {

/// A RomFS image with a manifest and, for each track, the binary level, the route as JSON, an icon and a Neko scene.
Result<NamedFiles> buildSwitchPack(const Pack& pack);
Problems checkSwitch(const Baked& track);
std::vector<std::string> switchNotes(const Baked& track);

} // namespace chicane
