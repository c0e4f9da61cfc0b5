#include "formats/packs/pack_export.h"

#include "formats/packs/desktop/desktop_pack.h"
#include "formats/packs/supertuxkart/supertuxkart_pack.h"
#include "formats/packs/switch/switch_pack.h"
#include "formats/packs/virtualboy/virtualboy_pack.h"
#include "formats/packs/web/web_pack.h"

#include "core/analysis/verdict.h"
#include "formats/io/replace_files.h"

#include <QDir>

namespace chicane {

namespace {

/// Only as large as it could be opened again.
Result<NamedFiles> buildWithinLimit(const Pack& pack, const PackTarget& target) {
    return target.build(pack).and_then([](NamedFiles files) -> Result<NamedFiles> {
        for (const NamedFile& file : files) {
            if (file.bytes.size() > maxFileBytes) {
                return fail("{} would be {} MiB, but the limit is 256", file.path.toStdString(),
                            file.bytes.size() >> 20);
            }
        }
        return files;
    });
}

void addNotes(const Pack& pack, const PackTarget& target, std::vector<std::string>& notes) {
    for (const Baked& track : pack.tracks) {
        for (const std::string& note : target.notes == nullptr ? std::vector<std::string>{} : target.notes(track)) {
            notes.push_back(fmt::format("{}: {}", track.level.name, note));
        }
    }
}

} // namespace

Targets allTargets() {
    static constexpr std::array targets{
        PackTarget{"desktop", "Desktop", "{}.zip", buildDesktopPack, checkDesktop},
        PackTarget{"switch", "Switch", "{}.romfs", buildSwitchPack, checkSwitch, nullptr, switchNotes},
        PackTarget{"virtualboy", "Virtual Boy", "{}.vb and C sources", buildVirtualBoyPack, checkVirtualBoy,
                   placeVuengineFiles, virtualBoyNotes},
        PackTarget{.id = "supertuxkart",
                   .label = "SuperTuxKart",
                   .output = "{}-supertuxkart.zip",
                   .build = buildSuperTuxKartPack,
                   .check = checkSuperTuxKart,
                   .notes = superTuxKartNotes,
                   .isUsual = false},
        PackTarget{.id = "web",
                   .label = "Web",
                   .output = "{}.html",
                   .build = buildWebPack,
                   .check = checkWeb,
                   .isUsual = false},
    };
    Targets all;
    for (const PackTarget& target : targets) {
        all.push_back(&target);
    }
    return all;
}

Targets targetsNamed(std::string_view name) {
    Targets targets = allTargets();
    std::erase_if(targets,
                  [&](const PackTarget* target) { return name == "all" ? !target->isUsual : target->id != name; });
    return targets;
}

Problems checkFor(const Baked& track, const Targets& targets, const Task& task) {
    Problems problems = verdictOn(track, task);
    for (const PackTarget* target : targets) {
        if (target->check != nullptr) {
            std::ranges::copy(target->check(track), std::back_inserter(problems));
        }
    }
    dropDismissed(track.track, problems);
    return problems;
}

Result<PackForecast> forecastPack(const Pack& pack, const PackTarget& target) {
    PackForecast forecast;
    bool isRefused = false;
    for (std::size_t track = 0; track < pack.tracks.size(); ++track) {
        for (const Problem& problem : checkFor(pack.tracks[track], {&target})) {
            forecast.problems.push_back({track, problem});
            isRefused = isRefused || problem.severity == Severity::Error;
        }
    }
    if (isRefused) {
        return forecast;
    }
    return buildWithinLimit(pack, target).map([&](const NamedFiles& files) {
        forecast.bytes = 0;
        for (const NamedFile& file : files) {
            *forecast.bytes += file.bytes.size();
        }
        return forecast;
    });
}

Result<ExportOutcome> exportPack(const Pack& pack, const Targets& targets, const QString& folder, Task* task) {
    const Task neverCancelled;
    ExportOutcome outcome;
    for (std::size_t track = 0; track < pack.tracks.size(); ++track) {
        for (const Problem& problem : checkFor(pack.tracks[track], targets, task != nullptr ? *task : neverCancelled)) {
            (problem.severity == Severity::Error ? outcome.refusals : outcome.warnings).push_back({track, problem});
        }
    }
    if (!outcome.refusals.empty()) {
        return outcome;
    }
    finishInterruptedWrites(folder);
    NamedFiles files;
    QStringList obsolete;
    double targetsBuilt = 0;
    for (const PackTarget* target : targets) {
        Result<NamedFiles> built = buildWithinLimit(pack, *target);
        if (task != nullptr && !task->carryOn(++targetsBuilt / static_cast<double>(targets.size() + 1))) {
            return cancelled();
        }
        if (!built) {
            return failure(built);
        }
        obsolete += target->place == nullptr ? QStringList{} : target->place(pack, folder, *built);
        files.insert(files.end(), built->begin(), built->end());
        addNotes(pack, *target, outcome.notes);
    }
    for (const NamedFile& file : files) {
        obsolete.removeAll(file.path);
        outcome.written.push_back(QDir(folder).filePath(file.path));
    }
    return replaceFiles(folder, files, obsolete).map([&] { return outcome; });
}

} // namespace chicane
