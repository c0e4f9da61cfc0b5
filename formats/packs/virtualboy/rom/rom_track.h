#pragma once

#include "formats/packs/virtualboy/rom/rom_writer.h"
#include "formats/packs/virtualboy/stage/stage.h"

namespace chicane::vb {

/// Adds a track's records, as program/layout.s describes them, and returns the address of the track's own. `name` is
/// the address of its name.
long writeRomTrack(const Level& level, const Stage& stage, long name, RomWriter& rom);

} // namespace chicane::vb
