#pragma once

#include "core/level/file/level_bytes.h"

namespace chicane::levelfile {

/// Reads all the sections of a level of version 1, and returns them as version 2 stores them.
std::vector<std::uint8_t> migrateVersion1(ByteReader& in);

} // namespace chicane::levelfile
