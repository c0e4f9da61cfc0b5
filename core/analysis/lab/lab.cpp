#include "core/analysis/lab/lab.h"
#include "core/analysis/lab/stunt_fixes.h"
#include "core/analysis/verdict.h"
#include "core/model/basics/parallel.h"

namespace chicane::lab {
namespace {

Problem problemOf(const TroubleSpot& spot) {
    constexpr std::array deeds{"end up in the water", "crash", "come to a stop", "have to respawn"};
    const std::string message =
        spot.kind == TroubleKind::MissedGate
            ? "A driver who keeps to the road misses this gate: move it with the Waypoint tool"
            : fmt::format("{:.0f}% of drivers {} here", 100 * spot.share, deeds[static_cast<std::size_t>(spot.kind)]);
    return {"trouble-spot", Severity::Warning, message, spot.position};
}

void gatherProblems(Findings& findings) {
    Problems& problems = findings.problems;
    for (const BeamRideStudy& beam : findings.beams) {
        if (beam.endsInWater) {
            problems.push_back({"beam-into-water", Severity::Warning,
                                "This beam throws cars into the water: move its end with the Beam tool",
                                beam.exit.value_or(beam.path.back()), ObjectRef{Category::Beam, beam.id}});
        }
    }
    std::ranges::transform(findings.trouble.spots, std::back_inserter(problems), problemOf);
    for (const Shortcut& shortcut : findings.shortcuts) {
        problems.push_back({"shortcut", Severity::Warning,
                            fmt::format("Cutting across from here is {:.1f} s quicker than the road, and still counts",
                                        shortcut.secondsSaved),
                            shortcut.from, std::nullopt, shortcut.gate});
    }
}

} // namespace

Result<Findings> analyse(const Baked& baked, Task& task) {
    const Level& level = baked.level;
    if (!hasWholeRoute(baked)) {
        return fail("There is no route from a start to a finish");
    }
    Laps laps = timeLaps(level, task);
    Findings findings{.lap = std::move(laps.quickest), .forkArms = std::move(laps.arms)};
    const auto ramps = rampsOnRoute(level);
    findings.jumps.resize(ramps.size());
    forEachInParallel(ramps.size(), [&](std::size_t index) {
        if (task.carryOn(0.1)) {
            findings.jumps[index] = studyJump(level, level.car, ramps[index], findings.lap);
        }
    });
    const std::vector<StuntCourse> courses = stuntsOnRoute(baked);
    findings.stunts.resize(courses.size());
    forEachInParallel(courses.size(), [&](std::size_t index) {
        if (task.carryOn(0.25)) {
            findings.stunts[index] = studyStunt(level, courses[index], findings.lap, task);
        }
    });
    if (task.isCancelled()) {
        return cancelled();
    }
    findings.problems = jumpProblems(level, findings.jumps, task);
    for (std::size_t index = 0; index < courses.size(); ++index) {
        if (findings.stunts[index].stopsCars()) {
            findings.problems.push_back(stuntProblem(baked, courses[index], findings.stunts[index], task));
        }
    }
    for (const auto& beam : level.beams) {
        if (task.carryOn(0.4)) {
            findings.beams.push_back(studyBeam(level, *beam));
        }
    }

    findings.trouble = findTrouble(level, task);

    std::future<std::optional<Problem>> trial = std::async([&] { return trialRace(baked, task); });
    Cheats cheats = findCheats(baked, task);
    findings.shortcuts = std::move(cheats.shortcuts);
    for (const Vec3& gate : cheats.missedGates) {
        findings.trouble.spots.push_back({TroubleKind::MissedGate, gate});
    }
    gatherProblems(findings);
    if (const std::optional<Problem> unfinished = trial.get()) {
        findings.problems.insert(findings.problems.begin(), *unfinished);
    }
    dropDismissed(baked.track, findings.problems);
    return unlessCancelled<Findings>(std::move(findings), task);
}

} // namespace chicane::lab
