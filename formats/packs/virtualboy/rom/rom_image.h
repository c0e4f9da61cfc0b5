#pragma once

#include "formats/packs/virtualboy/stage/stage.h"

#include <QByteArray>

namespace chicane::vb {

struct StagedTrack {
    const Level* level;
    Stage stage;
};

/// Joins the program to the tracks and a header. It fails only if they overflow the largest cartridge.
Result<QByteArray> buildRom(const std::string& packName, std::span<const StagedTrack> tracks);

} // namespace chicane::vb
