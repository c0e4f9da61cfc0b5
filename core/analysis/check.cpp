#include "core/analysis/check.h"

#include "core/analysis/rules/rules.h"
#include "core/analysis/trials/trials.h"
#include "core/edits/objects/motion.h"
#include "core/model/limits.h"
#include "core/model/names.h"

namespace chicane {

Problems check(const Baked& baked) {
    constexpr std::array allRules{
        rules::missingTiles,  rules::start,          rules::startPlaces,        rules::waypointLinks,
        rules::routeEnd,      rules::backwardLinks,  rules::shortLaps,          rules::strayGoal,
        rules::wayHome,       rules::openRoadEnds,   rules::routeThroughWalls,  rules::routeOffRoad,
        rules::backwardRamps, rules::unbridgedGaps,  rules::rampsIntoBuildings, rules::chainShapes,
        rules::backwardBeams, rules::beamsInSolids,  rules::levelClashes,       rules::arcRoadWays,
        rules::arcRoadEnds,   rules::devicesOnRoute, rules::teleporterExits,    rules::props,
        rules::typedObjects,  rules::objectCounts,   rules::missingCarBodies,   rules::duplicateIds,
        rules::offMap,        rules::mergeConflicts, rules::misspeltKeys,       rules::missingRoadStyles,
        rules::floodedRoads,  rules::missingThemes,
    };
    Problems problems;
    for (const auto rule : allRules) {
        rule(baked, problems);
    }
    dropDismissed(baked.track, problems);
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

bool hasWholeRoute(const Baked& baked) {
    Problems problems;
    rules::routeEnd(baked, problems);
    return lab::canBeRaced(baked.level) && !hasErrors(problems);
}

Result<Track> dismiss(Track track, const Problem& warning) {
    if (warning.severity == Severity::Error) {
        return fail("An error cannot be dismissed");
    }
    // A chain may have the same fault in several places.
    bool followsObject = warning.object.has_value();
    visitChain(track, warning.object.value_or(ObjectRef{}), [&](const auto&) { followsObject = false; });
    track.dismissed.push_back({warning.rule, warning.message, tidied(warning.position),
                               followsObject && warning.object ? warning.object->id : ""});
    return validateTotals(track).map([&] { return track; });
}

void dropDismissed(const Track& track, Problems& problems) {
    std::erase_if(problems, [&](const Problem& problem) {
        const auto isOfIt = [&](const Dismissal& dismissal) {
            return dismissal.rule == problem.rule &&
                   (dismissal.object.empty() ? glm::distance(dismissal.position, problem.position) < cellSize / 2
                                             : problem.object && problem.object->id == dismissal.object);
        };
        return problem.severity == Severity::Warning && std::ranges::any_of(track.dismissed, isOfIt);
    });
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
    return fmt::format("{} at {}: {} [{}]", nameOf(problem.severity), placeOf(problem.position), problem.message,
                       problem.rule);
}

} // namespace chicane
