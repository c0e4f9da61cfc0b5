#pragma once

#include "formats/packs/common/pack.h"

namespace chicane {

/// A platform that packs are made for.
struct PackTarget {
    std::string_view id;
    std::string_view label;
    std::string_view output; ///< What it writes, with {} for the pack's file stem.
    Result<NamedFiles> (*build)(const Pack& pack);
    /// The target's own tighter limits; may be null.
    Problems (*check)(const Baked& track) = nullptr;
    /// Moves the built files clear of other packs' in this folder, and returns those that an earlier export of this
    /// pack left there. Those that are not written again go. May be null.
    QStringList (*place)(const Pack& pack, const QString& folder, NamedFiles& files) = nullptr;
    /// What the target's files cannot say of a track; may be null.
    std::vector<std::string> (*notes)(const Baked& track) = nullptr;
    bool isUsual = true; ///< Among those that "all" stands for, which scripts rely on.
};

using Targets = std::vector<const PackTarget*>;

Targets allTargets();
/// One target by its id, or the usual ones for "all". Empty for any other name.
Targets targetsNamed(std::string_view name);

/// The verdict, then the checks of each target.
Problems checkFor(const Baked& track, const Targets& targets, const Task& task = {});

struct PackProblem {
    std::size_t track;
    Problem problem;
};

struct ExportOutcome {
    std::vector<PackProblem> refusals; ///< If there are any, nothing was written.
    std::vector<PackProblem> warnings;
    QStringList written;
    std::vector<std::string> notes; ///< Each begins with its track's name.
};

/// What one target would make of a pack.
struct PackForecast {
    std::vector<PackProblem> problems; ///< Warnings too.
    std::optional<qint64> bytes;       ///< Nothing if it would be refused.
};

Result<PackForecast> forecastPack(const Pack& pack, const PackTarget& target);

/// Writes the pack for every target into the folder, or leaves the folder as it was.
Result<ExportOutcome> exportPack(const Pack& pack, const Targets& targets, const QString& folder, Task* task = nullptr);

} // namespace chicane
