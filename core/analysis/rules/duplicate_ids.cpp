#include "core/analysis/rules/rules.h"

#include <set>

namespace chicane::rules {

void duplicateIds(const Baked& baked, Problems& problems) {
    const QuickFix renumber{"Give New Ids",
                            [](const Baked& now, Random& random) { return renumberDuplicates(now.track, random); }};
    std::set<std::string_view> seen;
    forEachObject(baked.track, [&](const auto& object) {
        if (!seen.insert(object.id).second) {
            problems.push_back({"duplicate-id",
                                Severity::Error,
                                fmt::format("{} has the same id as another object", titleOf(object)),
                                object.placement().position,
                                {},
                                renumber});
        }
    });
}

} // namespace chicane::rules
