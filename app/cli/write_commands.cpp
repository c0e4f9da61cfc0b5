#include "app/cli/reports.h"
#include "core/edits/roads/track_styles.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/model/names.h"
#include "core/model/themes.h"
#include "formats/library/asset_library.h"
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

Result<Report> saveAndReport(const Track& track, const QString& path) {
    return saveTrack(track, path).map([&] { return wrote({path}); });
}

/// Saves the track that `make` gives with the art of --tileset.
Result<Report> makeTrack(const Options& options, const std::function<Result<Track>(const Assets&)>& make) {
    if (!options.force && fileAt(options.output).exists()) {
        return fail("{}: it exists already. Choose another name, or give --force to write over it", options.output);
    }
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
        return trackFromRoads(assets, {options.size, options.size}, roads, options.widestCorner).map([&](Track track) {
            track.name = fileAt(options.output).completeBaseName().toStdString();
            return track;
        });
    });
}

Result<Report> generate(const Options& options) {
    GeneratorSettings settings = options.generator;
    const TrackStyle style = fromName<TrackStyle>(options.style).value();
    settings.mode = fromName<RaceMode>(options.mode).value_or(modeOf(style));
    return makeTrack(options, [&](const Assets& assets) {
        return generateTrack(assets, style, settings).and_then([&](const Track& track) {
            return options.theme.empty() ? track : setTheme(track, assets, options.theme);
        });
    });
}

} // namespace chicane::cli
