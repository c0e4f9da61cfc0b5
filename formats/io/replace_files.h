#pragma once

#include "formats/io/files.h"

namespace chicane {

/// Writes all the files into the folder and removes the obsolete ones, or changes nothing: every file is staged
/// before any is renamed, and a failed rename puts back those before it. As saving does, it writes through symbolic
/// links and refuses read-only files. If the program is killed meanwhile, each file is whole, and the next call for
/// that folder finishes the job.
Result<> replaceFiles(const QString& folder, const NamedFiles& files, const QStringList& obsolete);

/// Only finishes what a killed program began, for a caller that must first look at what the folder holds.
void finishInterruptedWrites(const QString& folder);

} // namespace chicane
