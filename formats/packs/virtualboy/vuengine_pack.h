#pragma once

#include "formats/packs/pack.h"

namespace chicane {

/// The folder vuengine/, with C sources for a VUEngine game and a manifest that lists them.
Result<NamedFiles> buildVuenginePack(const Pack& pack);
Problems checkVirtualBoy(const Baked& track);
QStringList earlierVuengineFiles(const QString& folder);

} // namespace chicane
