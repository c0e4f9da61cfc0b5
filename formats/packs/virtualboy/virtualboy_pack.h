#pragma once

#include "formats/packs/pack.h"

namespace chicane {

/// The ROM, and the folder vuengine/ with sources for a VUEngine game and a manifest that lists them.
Result<NamedFiles> buildVirtualBoyPack(const Pack& pack);
Problems checkVirtualBoy(const Baked& track);
QStringList earlierVuengineFiles(const QString& folder);

} // namespace chicane
