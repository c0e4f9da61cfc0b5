#pragma once

#include "core/analysis/check.h"

namespace chicane {

/// Races a lone ace for a lap, and a full grid as `chicane race` does. If any of them does not finish, it says where
/// and why. The bake must have a whole route.
std::optional<Problem> trialRace(const Baked& baked, const Task& task);

/// The one verdict on a whole bake: the checks, and the trial race unless they find an error. With no problem in it,
/// drivers have finished the track.
Problems verdictOn(const Baked& baked, const Task& task = {});

/// Makes a quick fix of a problem. It is refused if it would leave the problem, add an error, or stop drivers from
/// finishing.
Result<Track> applyQuickFix(const Baked& baked, const Problem& problem, const QuickFix& fix, Random& random);

} // namespace chicane
