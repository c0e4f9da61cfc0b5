#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "core/analysis/lab/lab.h"
#include "core/model/titles.h"
#include "formats/library/asset_library.h"
#include "formats/replay/replay_file.h"

namespace chicane::cli {
namespace {

/// JSON writes what is not a number as null.
double orNull(const std::optional<double>& number) {
    return number.value_or(std::numeric_limits<double>::quiet_NaN());
}

std::string secondsText(const std::optional<double>& seconds) {
    return seconds ? fmt::format("{:.2f} s", *seconds) : "not finished";
}

JsonText jumpJson(const lab::Jump& jump) {
    return JsonText::object({{"position", jump.ramp.placement.position},
                             {"minSpeed", jump.speeds ? jump.speeds->least : orNull({})},
                             {"maxSpeed", jump.speeds ? jump.speeds->most : orNull({})},
                             {"arrivalSpeed", orNull(jump.arrivalSpeed)}});
}

JsonText stuntJson(const lab::StuntStudy& stunt) {
    return JsonText::object({{"kind", nameOf(stunt.kind)},
                             {"road", stunt.road},
                             {"position", stunt.entry},
                             {"minSpeed", orNull(stunt.leastSpeed)},
                             {"arrivalSpeed", orNull(stunt.arrivalSpeed)},
                             {"peakLoad", stunt.run.peakLoad},
                             {"wheelsLift", !stunt.run.lifts.empty()}});
}

JsonText shortcutJson(const lab::Shortcut& shortcut) {
    return JsonText::object({{"from", shortcut.from}, {"to", shortcut.to}, {"secondsSaved", shortcut.secondsSaved}});
}

JsonText spotJson(const lab::TroubleSpot& spot) {
    return JsonText::object({{"kind", nameOf(spot.kind)}, {"position", spot.position}, {"share", spot.share}});
}

JsonText beamJson(const lab::BeamRideStudy& beam) {
    return JsonText::object({{"id", beam.id},
                             {"exit", beam.exit ? JsonText(*beam.exit) : orNull({})},
                             {"thrownOut", beam.isThrownOut},
                             {"speedAgainst", orNull(beam.speedAgainst)}});
}

JsonText armJson(const lab::ForkArm& arm) {
    return JsonText::object({{"fork", arm.fork},
                             {"firstGate", arm.firstGate},
                             {"position", arm.middle},
                             {"lapTime", orNull(arm.lapSeconds)}});
}

std::string summaryOf(const Track& track, const lab::Findings& findings) {
    std::string text = findings.lap.samples.empty() ? "" : fmt::format("Lap: {}\n", secondsText(findings.lap.seconds));
    for (const lab::Jump& jump : findings.jumps) {
        text +=
            fmt::format("Jump at {}: {}; {}\n", placeOf(jump.ramp.placement.position),
                        jump.speeds ? fmt::format("needs {:.0f} to {:.0f} u/s", jump.speeds->least, jump.speeds->most)
                                    : "no speed lands",
                        jump.arrivalSpeed ? fmt::format("taken at {:.0f}", *jump.arrivalSpeed) : "not taken");
    }
    for (const lab::StuntStudy& stunt : findings.stunts) {
        text += fmt::format("The {} at {}: {}\n", nounOf(stunt.kind), placeOf(stunt.entry), lab::accountOf(stunt));
    }
    for (const lab::BeamRideStudy& beam : findings.beams) {
        text += fmt::format("{}: {}{}\n", titleOf(*track.beams.find(beam.id)),
                            beam.isThrownOut ? "a car that is not steered leaves it at " + placeOf(*beam.exit)
                                             : "it carries a car all the way",
                            beam.speedAgainst ? fmt::format("; {:.0f} u/s gets through against it", *beam.speedAgainst)
                                              : "");
    }
    for (const lab::ForkArm& arm : findings.forkArms) {
        text += fmt::format("Lap by the arm from {} through {}: {}\n", placeOf(arm.fork), placeOf(arm.middle),
                            secondsText(arm.lapSeconds));
    }
    return text;
}

Report describeFindings(const Options& options, const Track& track, const lab::Findings& findings) {
    const auto listOf = [](const auto& items, auto&& json) { return JsonText::tallList(eachAsJson(items, json)); };
    return {.json = {{"lapTime", orNull(findings.lap.seconds)},
                     {"jumps", listOf(findings.jumps, jumpJson)},
                     {"stunts", listOf(findings.stunts, stuntJson)},
                     {"shortcuts", listOf(findings.shortcuts, shortcutJson)},
                     {"troubleSpots", listOf(findings.trouble.spots, spotJson)},
                     {"beams", listOf(findings.beams, beamJson)},
                     {"forkArms", listOf(findings.forkArms, armJson)},
                     {"problems", problemsJson(findings.problems)}},
            .text = summaryOf(track, findings) + problemsText(options.input, findings.problems),
            .passed = findings.lap.seconds.has_value()};
}

} // namespace

Result<Report> analyse(const Options& options) {
    return AssetLibrary().loadAndBake(QString::fromStdString(options.input)).map([&](const Baked& baked) {
        Task task;
        const Problems problems = check(baked);
        lab::Findings findings =
            hasErrors(problems) ? lab::Findings{} : lab::analyse(baked, task).value_or(lab::Findings{});
        findings.problems.insert(findings.problems.begin(), problems.begin(), problems.end());
        Report report = describeFindings(options, baked.track, findings);
        if (hasErrors(problems)) {
            report.complaints = std::exchange(report.text, "") + "It cannot be raced.\n";
        }
        return report;
    });
}

Result<Report> replayInfo(const Options& options) {
    return loadReplay(QString::fromStdString(options.input)).map([](const lab::Replay& replay) {
        return Report{.json = {{"racers", replay.setup.racers},
                               {"ticks", replay.inputs.size()},
                               {"finishTime", orNull(replay.seconds)},
                               {"simulation", replay.simulation}},
                      .text = fmt::format("Racers: {}\nTicks: {}\nThe first car's time: {}\n", replay.setup.racers,
                                          replay.inputs.size(), secondsText(replay.seconds))};
    });
}

} // namespace chicane::cli
