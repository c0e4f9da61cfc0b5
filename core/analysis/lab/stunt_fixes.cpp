#include "core/analysis/lab/stunt_fixes.h"

#include "core/analysis/check.h"
#include "core/analysis/rules/rules.h"
#include "core/baking/bake.h"
#include "core/edits/objects/motion.h"
#include "core/edits/roads/stunt_edits.h"

namespace chicane::lab {

namespace {

bool cures(const Baked& baked, const StuntCourse& course, const QuickFix& fix, const Task& task) {
    Random random(1);
    const Result<Track> track = fix.edit(baked, random);
    if (!track || *track == baked.track || task.isCancelled()) {
        return false;
    }
    const Baked fixed = bake(*track, baked.assets, &baked);
    const std::vector<StuntCourse> courses =
        canBeRaced(fixed.level) ? stuntsOnRoute(fixed) : std::vector<StuntCourse>{};
    const auto same = std::ranges::find_if(courses, [&](const StuntCourse& other) {
        return other.arc->road()->id == course.arc->road()->id && other.stunt->firstPiece == course.stunt->firstPiece;
    });
    const std::optional<double> arrival =
        same == courses.end() ? std::nullopt : arrivalAt(*same, driveLap(fixed.level, fixed.level.car, task));
    // With some to spare, since people are slower than an ace.
    return arrival && driveStunt(fixed.level, *same, *arrival).getsThrough &&
           driveStunt(fixed.level, *same, 0.95 * *arrival).getsThrough;
}

/// Across the whole road, just before the entry.
QuickFix boostPadFor(const StuntCourse& course, double speed) {
    constexpr double length = 40;
    const std::vector<ArcStation>& stations = course.arc->stations;
    const double lead = course.stunt->kind == StuntKind::Jump ? length : 1.5 * length;
    const double distance = course.stations.front().distance + (course.runsBack ? lead : -lead);
    const ArcStation& station =
        *std::ranges::lower_bound(stations.begin(), stations.end() - 1, distance, {}, &ArcStation::distance);
    const Placement::Angles angles =
        Placement{station.position, station.tangent * (course.runsBack ? -1.0 : 1.0), station.normal()}.angles();
    const PlacedObject pad{.type = "boost-pad",
                           .position = glm::round(station.position * 100.0) / 100.0,
                           .headingDegrees = std::round(angles.heading),
                           .pitchDegrees = std::round(angles.pitch) + 0.0,
                           .rollDegrees = std::round(angles.roll) + 0.0,
                           .width = std::round(station.width) - 4,
                           .length = length,
                           .tags = {.properties = {{"speed", std::ceil(speed)}}}};
    return {"Add a Boost Pad", [pad](const Baked& baked, Random& random) {
                PlacedObject own = pad;
                own.id = freshId(baked.track, random);
                return putObject(baked.track, own);
            }};
}

} // namespace

Problem stuntProblem(const Baked& baked, const StuntCourse& course, const StuntStudy& study, const Task& task) {
    const ArcRoad& road = *course.arc->road();
    const bool isTooSlow = study.leastSpeed && study.arrivalSpeed < study.leastSpeed;
    std::vector<QuickFix> fixes;
    const auto offer = [&](const QuickFix& fix) {
        if ((fixes.empty() || fixes.back().label != fix.label) && cures(baked, course, fix, task)) {
            fixes.push_back(fix);
        }
    };
    for (const double factor : {0.85, 0.7, 0.55, 0.4}) {
        offer(rules::fixBy("Shrink It", withStuntShrunk(road, *course.stunt, factor)));
    }
    for (const double share : {1.15, 1.4}) {
        if (isTooSlow) {
            offer(boostPadFor(course, share * *study.leastSpeed));
        }
    }
    if (study.kind != StuntKind::Jump) {
        offer(rules::fixBy("Make It Magnetic", withStuntMagnetic(road, *course.stunt)));
    }
    const std::string noun = nounOf(study.kind);
    Problem problem{
        "failed-stunt", Severity::Warning,
        isTooSlow ? fmt::format("Cars reach this {} at {:.0f} u/s, and need {:.0f} u/s to get through", noun,
                                *study.arrivalSpeed, std::ceil(*study.leastSpeed))
        : study.leastSpeed
            ? fmt::format("Cars come off this {} at the {:.0f} u/s that they reach it with: make it gentler", noun,
                          *study.arrivalSpeed)
            : fmt::format("Cars get through this {} at no speed", noun),
        study.entry, refOf(road)};
    if (!fixes.empty()) {
        problem.fix = fixes.front();
        problem.otherFixes.assign(fixes.begin() + 1, fixes.end());
    }
    return problem;
}

} // namespace chicane::lab
