#include "app/cli/reports.h"
#include "core/edits/tile_edits.h"
#include "core/model/names.h"
#include "formats/packs/pack.h"
#include "formats/pictures/plan_painter.h"
#include "formats/track/asset_library.h"
#include "formats/track/track_file.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace chicane::cli {
namespace {

Result<std::vector<Cell>> parseRoad(const std::string& text) {
    const QRegularExpression cellPattern(R"(^(-?\d{1,9}),(-?\d{1,9})(?:,(-?\d{1,9}))?$)");
    std::vector<Cell> corners;
    for (const QString& word : QString::fromStdString(text).simplified().replace(", ", ",").split(' ')) {
        const QRegularExpressionMatch match = cellPattern.match(word);
        if (!match.hasMatch()) {
            return fail(R"(--road "{}": "{}" is not a cell such as 2,6, or 2,6,1 on level 1)", text,
                        word.toStdString());
        }
        corners.push_back({match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()});
    }
    return corners;
}

QFileInfo fileAt(const std::string& path) {
    return QFileInfo(QString::fromStdString(path));
}

Report wrote(const QStringList& paths) {
    const auto pathJson = [](const QString& path) { return path.toStdString(); };
    Report report{{{"written", JsonText::tallList(eachAsJson(paths, pathJson))}}};
    for (const QString& path : paths) {
        report.text += fmt::format("Wrote {}\n", path.toStdString());
    }
    return report;
}

Result<Report> saveAndReport(const Track& track, const QString& path) {
    return saveTrack(track, path).map([&] { return wrote({path}); });
}

} // namespace

Result<Report> newTrack(const Options& options) {
    std::vector<std::vector<Cell>> roads;
    for (const std::string& text : options.roads) {
        const Result<std::vector<Cell>> road = parseRoad(text);
        if (!road) {
            return failure(road);
        }
        roads.push_back(*road);
    }
    const QFileInfo output = fileAt(options.output);
    const auto assets = AssetLibrary().assetsFor({});
    return within(options.output, trackFromRoads(*assets, {options.size, options.size}, roads))
        .and_then([&](Track track) {
            track.name = options.name.empty() ? output.completeBaseName().toStdString() : options.name;
            return saveAndReport(track, output.filePath());
        });
}

Result<Report> generate(const Options& options) {
    GeneratorSettings settings = options.generator;
    settings.mode = fromName<RaceMode>(options.mode).value();
    return within(options.output, generateTrack(*AssetLibrary().assetsFor({}), settings)).and_then([&](Track track) {
        track.name = options.name.empty() ? track.name : options.name;
        return saveAndReport(track, QString::fromStdString(options.output));
    });
}

Result<Report> convert(const Options& options) {
    const QFileInfo input = fileAt(options.input);
    const QFileInfo output = fileAt(options.output);
    if (input.suffix().toLower() != "track") {
        return fail("{}: convert reads .track files", options.input);
    }
    if (output.suffix().toLower() == "track") {
        return loadTrack(input.filePath()).and_then([&](const Track& track) {
            return saveAndReport(track, output.filePath());
        });
    }
    if (output.suffix().toLower() != "png") {
        return fail("{}: convert writes .track and .png files", options.output);
    }
    return AssetLibrary()
        .loadAndBake(input.filePath())
        .and_then([&](const Baked& baked) { return writeFile(output.filePath(), pngBytes(planPicture(baked))); })
        .map([&] { return wrote({output.filePath()}); });
}

Result<Report> exportTracks(const Options& options) {
    AssetLibrary library;
    Pack pack{options.name.empty() ? fileAt(options.inputs.front()).completeBaseName().toStdString() : options.name};
    for (const std::string& path : options.inputs) {
        Result<Baked> track = library.loadAndBake(QString::fromStdString(path));
        if (!track) {
            return failure(track);
        }
        pack.tracks.push_back(std::move(*track));
    }
    const Result<ExportOutcome> outcome =
        exportPack(pack, targetsNamed(options.target), QString::fromStdString(options.output));
    if (!outcome) {
        return failure(outcome);
    }
    Report report = wrote(outcome->written);
    Problems problems;
    for (const auto& [track, problem] : outcome->refusals) {
        problems.push_back(problem);
        report.complaints += problemsText(options.inputs[track], {problem});
    }
    report.json.emplace_back("problems", problemsJson(problems));
    report.passed = problems.empty();
    report.complaints += report.passed ? "" : "Nothing was exported.\n";
    return report;
}

} // namespace chicane::cli
