#pragma once

#include "formats/packs/common/pack.h"

namespace chicane {

/// A ZIP with a folder for each track, which is named by its slug.
Result<NamedFiles> buildSuperTuxKartPack(const Pack& pack);

/// The game has only laps, and a sprint is one.
int kartLapsOf(const Level& level);

/// Warns of each thing that cannot be carried over.
Problems checkSuperTuxKart(const Baked& track);
std::vector<std::string> superTuxKartNotes(const Baked& track);

} // namespace chicane
