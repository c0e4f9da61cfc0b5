#pragma once

#include "formats/packs/common/pack.h"

namespace chicane {

/// A ZIP with a manifest and, for each track, the binary level, a thumbnail, a glTF model and JSON.
Result<NamedFiles> buildDesktopPack(const Pack& pack);

Problems checkDesktop(const Baked& track);

} // namespace chicane
