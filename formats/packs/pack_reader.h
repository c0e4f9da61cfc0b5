#pragma once

#include "core/level/level.h"
#include "core/model/basics/result.h"

#include <QString>

namespace chicane {

/// Whether the path's extension is that of a desktop or Switch pack.
bool isPackPath(const QString& path);

/// The levels of a desktop or Switch pack, in its order. There is at least one.
Result<std::vector<Level>> loadPackLevels(const QString& path);

} // namespace chicane
