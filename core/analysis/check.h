#pragma once

#include "core/analysis/rules/problem.h"

#include <string>
#include <vector>

namespace chicane {

/// Runs every rule on a whole bake, but races nothing. Errors come first, and dismissed warnings are left out.
Problems check(const Baked& baked);

/// Whether the bake is whole, and small enough to be checked between two frames.
bool isQuickToCheck(const Baked& baked);

bool hasErrors(const Problems& problems);

/// Whether the route goes all the way from the start to where the race should end, so that a lap means something.
bool hasWholeRoute(const Baked& baked);

/// Refused for an error.
Result<Track> dismiss(Track track, const Problem& warning);
void dropDismissed(const Track& track, Problems& problems);

/// The errors of a merged track that are more than its two sides had between them.
Problems errorsBeyond(const Problems& merged, const Problems& ours, const Problems& theirs);

/// One line for people: "error at cell 3, 4: ... [rule]".
std::string describe(const Problem& problem);

} // namespace chicane
