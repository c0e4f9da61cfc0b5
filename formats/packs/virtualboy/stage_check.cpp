#include "formats/packs/virtualboy/stage_check.h"

#include "core/edits/map_edits.h"
#include "core/model/names.h"
#include "formats/packs/virtualboy/rom/rom_course.h"

#include <fmt/ranges.h>

namespace chicane::vb {
namespace {

std::string excessesOf(const Load& load) {
    std::vector<std::string> excesses;
    for (const auto& [part, noun] : {std::pair(&Load::lines, "lines"), {&Load::blocks, "pool blocks"}}) {
        if (load.*part > budget.*part) {
            excesses.push_back(fmt::format("{} {} of {}", load.*part, noun, budget.*part));
        }
    }
    return fmt::format("{}", fmt::join(excesses, " and "));
}

} // namespace

std::string nameOf(const Window& window) {
    std::string name = window.segments.size() == 1 ? "Segment" : "Segments";
    for (const int segment : window.segments) {
        name += fmt::format("{} {}", segment == window.segments.front() ? "" : ",", segment + 1);
    }
    return name;
}

Problems checkStage(const Baked& baked, const Stage& stage) {
    const QuickFix recut{baked.track.cuts.empty() ? "" : "Cut Automatically",
                         [](const Baked& now, Random&) { return setCuts(now.track, {}); }};
    Problems problems = surveyForRom(baked.level, stage).problems;
    const auto report = [&](const char* rule, Severity severity, std::string message, int segment) {
        problems.push_back({rule, severity, std::move(message), stage.middleOf(segment), std::nullopt, recut});
    };
    const auto isTooWide = [&](int segment) { return !fitsOnStage(stage.segments[segment].bounds()); };
    for (int segment = 0; segment < stage.segmentCount(); ++segment) {
        if (const Window window = stage.windowAt(segment); !window.fits()) {
            report("virtualboy-budget", Severity::Error,
                   fmt::format("{}: the road alone takes {}", nameOf(window), excessesOf(window.load)), segment);
        } else if (isTooWide(segment) && (segment == 0 || !isTooWide(segment - 1))) { // once for a whole fork
            report("virtualboy-stage-size", Severity::Error,
                   fmt::format("Segment {} is over {} pixels across, which is too wide for a stage. It holds both ends "
                               "of a teleporter, or two arms of a fork that are far apart",
                               segment + 1, maxStagePixels - 2 * stageMargin),
                   segment);
        }
    }
    for (int segment = 0; segment < stage.segmentCount(); ++segment) {
        if (const Detail shed = stage.segments[segment].shed.value_or(Detail::Count); shed < Detail::Ridges) {
            report("virtualboy-detail", Severity::Warning,
                   fmt::format("Segment {} has no room to draw all its {}", segment + 1, nounOf(shed)), segment);
        }
    }
    return problems;
}

Problems lostStunts(const Baked& baked) {
    Problems problems;
    for (const auto& arc : baked.arcs) {
        for (const Stunt& stunt : arc->stunts) {
            problems.push_back(
                {"virtualboy-stunt", Severity::Warning,
                 fmt::format("The Virtual Boy cannot play this {}, so it gets plain road here", nounOf(stunt.kind)),
                 arc->stations[stunt.firstStation].position});
        }
    }
    return problems;
}

} // namespace chicane::vb
