#pragma once

#include "core/baking/bake.h"
#include "core/model/basics/result.h"

#include <QString>

namespace chicane {

/// Exports the track as a Virtual Boy pack into the folder, and opens its ROM in Mednafen, which keeps its settings
/// there too.
Result<> runInEmulator(const Baked& track, const QString& folder);

} // namespace chicane
