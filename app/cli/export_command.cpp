#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "formats/library/asset_library.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/pack_settings.h"

#include <QFileInfo>

namespace chicane::cli {
namespace {

/// Those of a .pack file, if one is given, with the options in place of its own.
Result<PackSettings> settingsOf(const Options& options) {
    QStringList inputs;
    std::ranges::transform(options.inputs, std::back_inserter(inputs), QString::fromStdString);
    const bool hasFile = std::ranges::any_of(inputs, isPackSettingsPath);
    if (hasFile && inputs.size() > 1) {
        return fail("export takes one .pack file, or only tracks");
    }
    if (!hasFile && (options.target.empty() || options.output.empty())) {
        return fail("export needs --target and --output, unless it is given a .pack file");
    }
    const Result<PackSettings> base =
        hasFile ? loadPackSettings(inputs.front())
                : PackSettings{.name = QFileInfo(inputs.front()).completeBaseName(), .tracks = inputs};
    return base.map([&](PackSettings settings) {
        const auto overrule = [](QString& setting, const std::string& option) {
            setting = option.empty() ? setting : QString::fromStdString(option);
        };
        overrule(settings.name, options.name);
        overrule(settings.author, options.author);
        overrule(settings.folder, options.output);
        settings.targets =
            options.target.empty() ? settings.targets : QStringList{QString::fromStdString(options.target)};
        return settings;
    });
}

} // namespace

Result<Report> exportTracks(const Options& options) {
    const Result<PackSettings> settings = settingsOf(options);
    if (!settings) {
        return failure(settings);
    }
    AssetLibrary library;
    Pack pack{.name = settings->name.toStdString(), .author = settings->author.toStdString()};
    for (const QString& path : settings->tracks) {
        Result<Baked> track = library.loadAndBake(path);
        if (!track) {
            return failure(track);
        }
        pack.tracks.push_back(std::move(*track));
    }
    Targets targets;
    for (const QString& name : settings->targets) {
        std::ranges::copy(targetsNamed(name.toStdString()), std::back_inserter(targets));
    }
    const Result<ExportOutcome> outcome = exportPack(pack, targets, settings->folder);
    if (!outcome) {
        return failure(outcome);
    }

    Report report = wrote(outcome->written);
    report.complaints += warningsText(options.inputs.front(), settings->warnings);
    Problems problems;
    for (const auto& [track, problem] : outcome->refusals.empty() ? outcome->warnings : outcome->refusals) {
        problems.push_back(problem);
        report.complaints += problemsText(settings->tracks[static_cast<qsizetype>(track)].toStdString(), {problem});
    }
    for (const std::string& note : outcome->notes) {
        report.text += note + "\n";
    }
    report.json.emplace_back("problems", problemsJson(problems));
    report.json.emplace_back("notes", JsonText::tallList(eachAsJson(outcome->notes, std::identity{})));
    report.passed = outcome->refusals.empty();
    report.complaints += report.passed ? "" : "Nothing was exported.\n";
    return report;
}

} // namespace chicane::cli
