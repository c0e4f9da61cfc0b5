#include "core/analysis/check.h"

#include "core/analysis/rules/rules.h"
#include "core/model/limits.h"
#include "core/model/names.h"

namespace chicane {

Problems check(const Baked& baked) {
    constexpr std::array allRules{
        rules::missingTiles,   rules::start,
        rules::waypointLinks,  rules::routeEnd,
        rules::strayGoal,      rules::wayHome,
        rules::openRoadEnds,   rules::routeThroughWalls,
        rules::routeOffRoad,   rules::backwardRamps,
        rules::unbridgedGaps,  rules::rampsIntoBuildings,
        rules::chainShapes,    rules::backwardBeams,
        rules::beamsInSolids,  rules::levelClashes,
        rules::arcRoadWays,    rules::arcRoadEnds,
        rules::devicesOnRoute, rules::teleporterExits,
        rules::props,          rules::missingCarBodies,
        rules::duplicateIds,   rules::offMap,
        rules::mergeConflicts, rules::misspeltKeys,
    };
    Problems problems;
    for (const auto rule : allRules) {
        rule(baked, problems);
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

bool isQuickToCheck(const Baked& baked) {
    constexpr std::size_t fewObjects = 600;
    return baked.isWhole() && objectCount(baked.track) <= fewObjects;
}

bool hasErrors(const Problems& problems) {
    return std::ranges::count(problems, Severity::Error, &Problem::severity) > 0;
}

Problems errorsBeyond(const Problems& merged, const Problems& ours, const Problems& theirs) {
    using Kind = std::pair<std::string, std::optional<ObjectRef>>;
    std::map<Kind, int> allowed;
    for (const Problems* side : {&ours, &theirs}) {
        for (const Problem& problem : *side) {
            allowed[{problem.rule, problem.object}] += problem.severity == Severity::Error ? 1 : 0;
        }
    }
    Problems fresh;
    for (const Problem& problem : merged) {
        if (problem.severity == Severity::Error && --allowed[{problem.rule, problem.object}] < 0) {
            fresh.push_back(problem);
        }
    }
    return fresh;
}

std::string describe(const Problem& problem) {
    const Cell cell = Cell::under(problem.position);
    return fmt::format("{} at cell {}, {}: {} [{}]", nameOf(problem.severity), cell.x, cell.z, problem.message,
                       problem.rule);
}

} // namespace chicane
