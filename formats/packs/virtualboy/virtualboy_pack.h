#pragma once

#include "formats/packs/common/pack.h"

namespace chicane {

/// The ROM, and the folder vuengine/ with sources for a VUEngine game and a manifest that lists them.
Result<NamedFiles> buildVirtualBoyPack(const Pack& pack);
Problems checkVirtualBoy(const Baked& track);
/// What the ROM does not play.
std::vector<std::string> virtualBoyNotes(const Baked& track);
/// The first pack in a folder has its sources in "vuengine", and each later one in "NAME-vuengine".
QStringList placeVuengineFiles(const Pack& pack, const QString& folder, NamedFiles& files);

} // namespace chicane
