#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void mergeConflicts(const Baked& baked, Problems& problems) {
    for (const MergeConflict& conflict : baked.track.mergeConflicts) {
        const auto settle = [conflict](const Baked& now, Random&) -> Result<Track> {
            Track track = now.track;
            std::erase(track.mergeConflicts, conflict);
            return track;
        };
        problems.push_back({"merge-conflict",
                            Severity::Warning,
                            fmt::format("A merge kept our side of a conflict: {}", conflict.message),
                            conflict.position.value_or(baked.level.grid.value_or(Placement{}).position),
                            {},
                            {"Mark as Settled", settle}});
    }
}

} // namespace chicane::rules
