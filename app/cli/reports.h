#pragma once

#include "app/cli/commands.h"
#include "core/analysis/check.h"

#include <QStringList>

namespace chicane::cli {

JsonText problemsJson(const Problems& problems);
/// A line for each, beginning with the file.
std::string problemsText(const std::string& path, const Problems& problems);

std::string warningsText(const std::string& subject, const std::vector<std::string>& warnings);
/// Under the key `warnings`, and for standard error.
void addWarnings(Report& report, const std::string& path, const std::vector<std::string>& warnings);

/// With the key `written`.
Report wrote(const QStringList& paths);

} // namespace chicane::cli
