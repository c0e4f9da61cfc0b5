#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "formats/aerscene/aerscene.h"
#include "formats/packs/desktop/track_model.h"
#include "formats/packs/pack.h"
#include "formats/pictures/plan_painter.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/asset_library.h"
#include "formats/track/track_file.h"

#include <QDir>

namespace chicane::cli {
namespace {

Result<ImportedTrack> loadInFormatOf(const QString& path) {
    if (isTiledPath(path)) {
        return loadTiledMap(path);
    }
    if (isAerscenePath(path)) {
        return loadAerscene(path);
    }
    return loadTrack(path).map([](Track track) { return ImportedTrack{std::move(track)}; });
}

/// Its models go in a folder beside it.
Result<QStringList> saveScene(const QFileInfo& output, const Baked& track, std::vector<std::string>& leftOut) {
    const std::string slug = Pack{.tracks = {track}}.slugOf(0);
    return within(output.filePath().toStdString(), writeAerscene(track.level, slug)).and_then([&](SceneFiles files) {
        files.models.insert(files.models.begin(), {output.fileName(), files.scene});
        std::ranges::copy(leftOutOfAerscene(track.level), std::back_inserter(leftOut));
        QStringList written;
        for (const NamedFile& file : files.models) {
            written << QDir::cleanPath(output.dir().filePath(file.path));
        }
        return replaceFiles(output.path(), files.models, {}).map([&] { return written; });
    });
}

/// Returns the files written, and adds what the format cannot carry to `leftOut`.
Result<QStringList> saveInFormatOf(const QFileInfo& output, const Track& track, std::vector<std::string>& leftOut) {
    const QString path = output.filePath();
    const QString suffix = output.suffix().toLower();
    const auto thatFile = [&] { return QStringList{path}; };
    if (suffix == "track") {
        return saveTrack(track, path).map(thatFile);
    }
    const std::shared_ptr<const Assets> assets = AssetLibrary().assetsFor(track);
    if (isTiledPath(path)) {
        return saveTiledMap(track, *assets, path).map([&](const TiledExport& done) {
            leftOut.insert(leftOut.end(), done.leftOut.begin(), done.leftOut.end());
            return done.written;
        });
    }
    const Baked baked = bake(track, assets);
    if (isAerscenePath(path)) {
        return saveScene(output, baked, leftOut);
    }
    return writeFile(path, suffix == "glb" ? trackModel(baked) : pngBytes(planPicture(baked))).map(thatFile);
}

} // namespace

Result<Report> convert(const Options& options) {
    const QFileInfo input(QString::fromStdString(options.input));
    const QFileInfo output(QString::fromStdString(options.output));
    if (!QStringList{"track", "tmj", "aerscene"}.contains(input.suffix().toLower())) {
        return fail("{}: convert reads .track, .tmj and .aerscene files", options.input);
    }
    if (!QStringList{"track", "tmj", "aerscene", "glb", "png"}.contains(output.suffix().toLower())) {
        return fail("{}: convert writes .track, .tmj, .aerscene, .glb and .png files", options.output);
    }
    Result<ImportedTrack> read = loadInFormatOf(input.filePath());
    if (!read) {
        return failure(read);
    }
    return saveInFormatOf(output, read->track, read->leftOut).map([&](const QStringList& written) {
        Report report = wrote(written);
        report.json.emplace_back("leftOut", JsonText::tallList(eachAsJson(read->leftOut, std::identity{})));
        for (const std::string& thing : read->leftOut) {
            report.complaints += fmt::format("{}: left out: {}\n", options.input, thing);
        }
        return report;
    });
}

} // namespace chicane::cli
