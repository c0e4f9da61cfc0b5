#include "core/analysis/rules/rules.h"

namespace chicane::rules {

namespace {

/// A merge names an object by its kind and id, as the file does.
std::string inDesignersWords(const Track& track, const MergeConflict& conflict) {
    for (const ObjectKind& type : objectKinds) {
        const std::string kind = fmt::format("{} ", nameOf(type.category));
        if (conflict.subject.starts_with(kind) && conflict.message.starts_with(conflict.subject)) {
            std::string title = fmt::format("The {} that was here", nounOf(type.category));
            visitObject(track, {type.category, conflict.subject.substr(kind.size())},
                        [&](const auto& object) { title = titleOf(object); });
            return inSentence(title) + conflict.message.substr(conflict.subject.size());
        }
    }
    return conflict.message;
}

} // namespace

void mergeConflicts(const Baked& baked, Problems& problems) {
    for (const MergeConflict& conflict : baked.track.mergeConflicts) {
        const auto settle = [conflict](const Baked& now, Random&) -> Result<Track> {
            Track track = now.track;
            std::erase(track.mergeConflicts, conflict);
            return track;
        };
        problems.push_back(
            {"merge-conflict",
             Severity::Warning,
             fmt::format("A merge kept our side of a conflict: {}", inDesignersWords(baked.track, conflict)),
             conflict.position.value_or(baked.level.grid.value_or(Placement{}).position),
             {},
             {"Mark as Settled", settle}});
    }
}

} // namespace chicane::rules
