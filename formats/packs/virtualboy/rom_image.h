#pragma once

#include "formats/packs/virtualboy/rom_course.h"

#include <QByteArray>

namespace chicane::vb {

struct StagedTrack {
    const Level* level;
    Stage stage;
};

/// Whether a segment is small enough for the ROM to copy into work RAM.
bool fitsInSlot(const Stage& stage, const RomCourse& course, int segment);

/// Joins the program to the tracks and a header. It fails only if they overflow the largest cartridge.
Result<QByteArray> buildRom(const std::string& packName, std::span<const StagedTrack> tracks);

} // namespace chicane::vb
