#pragma once

#include "core/analysis/rules/problem.h"

#include <string>
#include <vector>

namespace chicane {

/// Runs every rule on a whole bake. Errors come first.
Problems check(const Baked& baked);

/// Whether the bake is whole, and small enough to be checked between two frames.
bool isQuickToCheck(const Baked& baked);

bool hasErrors(const Problems& problems);

/// The errors of a merged track that are more than its two sides had between them.
Problems errorsBeyond(const Problems& merged, const Problems& ours, const Problems& theirs);

/// One line for people: "error at cell 3, 4: ... [rule]".
std::string describe(const Problem& problem);

} // namespace chicane
