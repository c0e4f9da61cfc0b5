#pragma once

#include "app/cli/commands.h"
#include "core/analysis/check.h"

#include <QStringList>

namespace chicane::cli {

JsonText problemsJson(const Problems& problems);
/// A line for each, beginning with the file.
std::string problemsText(const std::string& path, const Problems& problems);

/// With the key `written`.
Report wrote(const QStringList& paths);

} // namespace chicane::cli
