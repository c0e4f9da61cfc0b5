#pragma once

#include "formats/packs/virtualboy/stage/stage.h"

#include <string>

/// The C text of a Virtual Boy pack. `symbol` is a track's own C identifier.
namespace chicane::vb {

std::string packHeader(const std::vector<std::string>& symbols);
std::string packTable(const std::string& packName, const std::vector<std::string>& symbols);
/// The name of a segment's actor.
std::string segmentSymbol(const std::string& symbol, int segment);

/// The table of segments, and the route, walls, ramps and beams as plain data.
std::string trackSource(const Level& level, const Stage& stage, const std::string& symbol);
/// Apart from the rest, because StageSpec changes between versions of the engine.
std::string stageSource(const Level& level, const Stage& stage, const std::string& symbol);

/// A C string literal that holds exactly these bytes, in plain ASCII.
std::string cString(std::string_view text);

} // namespace chicane::vb
