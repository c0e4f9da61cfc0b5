#pragma once

#include "core/analysis/rules/problem.h"

#include <QString>

namespace chicane {

/// Exports the track as a Virtual Boy pack into the folder, and opens its ROM in Mednafen, which keeps its settings
/// there too.
Result<> runInEmulator(const Baked& track, const QString& folder);

/// Unpacks the track's add-on into the folder, and starts a race on it. It returns what could not be carried over.
Result<Problems> raceInSuperTuxKart(const Baked& track, const QString& folder);

/// Writes the track's page into the folder, and opens that in the designer's browser. It returns the page's path.
Result<QString> playInBrowser(const Baked& track, const QString& folder);

} // namespace chicane
