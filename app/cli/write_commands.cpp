#include "app/cli/reports.h"
#include "core/edits/tile_edits.h"
#include "core/model/names.h"
#include "formats/packs/pack.h"
#include "formats/pictures/plan_painter.h"
#include "formats/tiled/tiled_map.h"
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

/// Saves the track that `make` gives with the art of --tileset.
Result<Report> makeTrack(const Options& options, const std::function<Result<Track>(const Assets&)>& make) {
    const Track blank =
        options.tileSet.empty() ? Track{} : withMainTileSet({}, QString::fromStdString(options.tileSet));
    const std::shared_ptr<const Assets> assets = AssetLibrary().assetsFor(blank);
    const TileSet* set = assets->findSet(blank.mainTileSet);
    if (set == nullptr || !set->faults.empty()) {
        return fail("{}", set == nullptr ? assets->unreadSets.at(blank.mainTileSet) : set->faults.begin()->second);
    }
    return within(options.output, make(*assets)).and_then([&](Track track) {
        track.name = options.name.empty() ? track.name : options.name;
        track.tileSets = blank.tileSets;
        track.mainTileSet = blank.mainTileSet;
        return saveAndReport(track, QString::fromStdString(options.output));
    });
}

/// Adds what the format cannot carry to `leftOut`.
Result<Report> saveInFormatOf(const QFileInfo& output, const Track& track, std::vector<std::string>& leftOut) {
    const QString path = output.filePath();
    if (isTiledPath(path)) {
        return saveTiledMap(track, *AssetLibrary().assetsFor(track), path).map([&](const TiledExport& done) {
            leftOut.insert(leftOut.end(), done.leftOut.begin(), done.leftOut.end());
            return wrote(done.written);
        });
    }
    if (output.suffix().toLower() == "png") {
        const QImage picture = planPicture(bake(track, AssetLibrary().assetsFor(track)));
        return writeFile(path, pngBytes(picture)).map([&] { return wrote({path}); });
    }
    return saveAndReport(track, path);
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
    return makeTrack(options, [&](const Assets& assets) {
        return trackFromRoads(assets, {options.size, options.size}, roads).map([&](Track track) {
            track.name = fileAt(options.output).completeBaseName().toStdString();
            return track;
        });
    });
}

Result<Report> generate(const Options& options) {
    GeneratorSettings settings = options.generator;
    settings.mode = fromName<RaceMode>(options.mode).value();
    return makeTrack(options, [&](const Assets& assets) { return generateTrack(assets, settings); });
}

Result<Report> convert(const Options& options) {
    const QFileInfo input = fileAt(options.input);
    const QFileInfo output = fileAt(options.output);
    if (!QStringList{"track", "tmj"}.contains(input.suffix().toLower())) {
        return fail("{}: convert reads .track and .tmj files", options.input);
    }
    if (!QStringList{"track", "tmj", "png"}.contains(output.suffix().toLower())) {
        return fail("{}: convert writes .track, .tmj and .png files", options.output);
    }
    Result<TiledImport> read =
        isTiledPath(input.filePath())
            ? loadTiledMap(input.filePath())
            : loadTrack(input.filePath()).map([](Track track) { return TiledImport{std::move(track)}; });
    if (!read) {
        return failure(read);
    }
    return saveInFormatOf(output, read->track, read->leftOut).map([&](Report report) {
        report.json.emplace_back("leftOut", JsonText::tallList(eachAsJson(read->leftOut, std::identity{})));
        for (const std::string& thing : read->leftOut) {
            report.complaints += fmt::format("{}: left out: {}\n", options.input, thing);
        }
        return report;
    });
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
