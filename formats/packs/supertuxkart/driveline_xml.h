#pragma once

#include "formats/io/files.h"
#include "formats/packs/supertuxkart/driveline.h"

namespace chicane::stk {

/// quads.xml and graph.xml.
NamedFiles drivelineFiles(const Driveline& line);

/// For the scene: the check lines and the cannons.
std::string checksXml(const Driveline& line);
/// Whether there is anywhere to put a check line, without which the game counts no lap.
bool canCountLaps(const Driveline& line);

/// For the scene: a place for each kart that the game may have.
std::string startsXml(const Level& level);

} // namespace chicane::stk
