#include "core/analysis/check.h"

#include "core/analysis/rules/rules.h"
#include "core/model/names.h"

namespace chicane {

Problems check(const Baked& baked) {
    constexpr std::array allRules{
        rules::missingTiles,  rules::start,      rules::waypointLinks, rules::routeEnd, rules::openRoadEnds,
        rules::backwardRamps, rules::beamShapes, rules::duplicateIds,  rules::offMap,
    };
    Problems problems;
    for (const auto rule : allRules) {
        rule(baked, problems);
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

bool hasErrors(const Problems& problems) {
    return std::ranges::count(problems, Severity::Error, &Problem::severity) > 0;
}

std::string describe(const Problem& problem) {
    const Cell cell = Cell::under(problem.position);
    return fmt::format("{} at cell {}, {}: {} [{}]", nameOf(problem.severity), cell.x, cell.z, problem.message,
                       problem.rule);
}

} // namespace chicane
