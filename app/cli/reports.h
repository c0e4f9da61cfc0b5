#pragma once

#include "app/cli/commands.h"
#include "core/analysis/check.h"

namespace chicane::cli {

JsonText problemsJson(const Problems& problems);
/// A line for each, beginning with the file.
std::string problemsText(const std::string& path, const Problems& problems);

} // namespace chicane::cli
