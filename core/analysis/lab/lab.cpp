#include "core/analysis/lab/lab.h"
#include "core/analysis/lab/stunt_fixes.h"
#include "core/analysis/verdict.h"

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
    for (const RampOutline& ramp : rampsOnRoute(level)) {
        if (task.carryOn(0.1)) {
            findings.jumps.push_back(studyJump(level, level.car, ramp, findings.lap));
        }
    }
    findings.problems = jumpProblems(level, findings.jumps, task);
    for (const StuntCourse& course : stuntsOnRoute(baked)) {
        if (task.carryOn(0.25) &&
            findings.stunts.emplace_back(studyStunt(level, course, findings.lap, task)).stopsCars()) {
            findings.problems.push_back(stuntProblem(baked, course, findings.stunts.back(), task));
        }
    }
    for (const auto& beam : level.beams) {
        if (task.carryOn(0.4)) {
            findings.beams.push_back(studyBeam(level, *beam));
        }
    }

    findings.trouble = findTrouble(level, task);

    Cheats cheats = findCheats(baked, task);
    findings.shortcuts = std::move(cheats.shortcuts);
    for (const Vec3& gate : cheats.missedGates) {
        findings.trouble.spots.push_back({TroubleKind::MissedGate, gate});
    }
    gatherProblems(findings);
    if (const std::optional<Problem> unfinished = trialRace(baked, task)) {
        findings.problems.insert(findings.problems.begin(), *unfinished);
    }
    dropDismissed(baked.track, findings.problems);
    return unlessCancelled<Findings>(std::move(findings), task);
}

} // namespace chicane::lab
