#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "drawing/plan_painter.h"
#include "formats/aerscene/aerscene.h"
#include "formats/library/asset_library.h"
#include "formats/packs/desktop/track_model.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"

#include "formats/circuits/circuit_file.h"
#include "formats/io/replace_files.h"
#include "formats/library/reading_warnings.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace chicane::cli {
namespace {

/// A foreign tile that has not been matched in the editor is guessed, and `guesses` says how.
Result<ImportedTrack> loadMatchedMap(const QString& path, std::vector<std::string>& guesses) {
    const Result<std::optional<TileMatches>> known = loadMatches(matchesPathFor(path));
    if (!known) {
        return failure(known);
    }
    TileMatches matches = known->value_or(TileMatches{});
    Result<TiledImport> map = loadTiledMap(path, matches);
    std::shared_ptr<const Assets> assets;
    for (const ForeignTile& tile : map ? map->foreignTiles : std::vector<ForeignTile>{}) {
        if (!matches.tiles.contains(tile.id)) {
            assets = assets ? assets : AssetLibrary().assetsFor(matches.track());
            const TileMatch& match = matches.tiles[tile.id] = guessMatch(tile, *assets);
            guesses.push_back(
                fmt::format(R"(tile {} of "{}" is taken for {}; open the map in the editor to match it otherwise)",
                            tile.id.second, tile.id.first, match.tile ? '"' + match.tile->name + '"' : "bare ground"));
        }
    }
    return (guesses.empty() ? std::move(map) : loadTiledMap(path, matches)).map([](const TiledImport& read) {
        return ImportedTrack{read.track, read.leftOut};
    });
}

Result<ImportedTrack> loadInFormatOf(const QString& path, const std::string& circuit,
                                     std::vector<std::string>& guesses) {
    if (isCircuitPath(path)) {
        return loadCircuits(path)
            .and_then([&](const CircuitSurveys& all) {
                return within(path.toStdString(), chooseCircuit(all, circuit).and_then(trackFromSurvey));
            })
            .map([](Track track) { return ImportedTrack{std::move(track)}; });
    }
    if (isTiledPath(path)) {
        return loadMatchedMap(path, guesses);
    }
    if (isAerscenePath(path)) {
        return loadAerscene(path);
    }
    return loadTrack(path).map([](Track track) { return ImportedTrack{std::move(track)}; });
}

/// Names its models. It comes from the file's name, the one thing that two scenes in a folder cannot share.
std::string slugOf(const QFileInfo& scene) {
    constexpr int longest = 40;
    QString plain = scene.completeBaseName().left(longest).toLower();
    plain.replace(QRegularExpression("[^a-z0-9]+"), "_");
    if (!plain.isEmpty() && plain + ".aerscene" == scene.fileName()) {
        return plain.toStdString();
    }
    const QByteArray digest = QCryptographicHash::hash(scene.fileName().toUtf8(), QCryptographicHash::Sha256);
    return fmt::format("{}_{}", plain.toStdString(), digest.first(4).toHex().toStdString());
}

/// Its models go in a folder beside it.
Result<QStringList> saveScene(const QFileInfo& output, const Baked& track, std::vector<std::string>& leftOut) {
    const std::string slug = slugOf(output);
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
    const std::shared_ptr<const Assets> assets = AssetLibrary().assetsFor(track);
    const QString path = output.filePath();
    if (isTiledPath(path)) {
        return saveTiledMap(track, *assets, path).map([&](const TiledExport& done) {
            leftOut.insert(leftOut.end(), done.leftOut.begin(), done.leftOut.end());
            return done.written;
        });
    }
    Baked baked = bake(track, assets);
    baked.level.name = nameInUse(track, output.filePath());
    if (isAerscenePath(path)) {
        return saveScene(output, baked, leftOut);
    }
    const QString suffix = output.suffix().toLower();
    const Result<QByteArray> bytes =
        suffix == "png" ? pngBytes(planPicture(baked))
                        : within(path.toStdString(), suffix == "glb" ? trackModel(baked) : racingLineCsv(baked));
    return bytes.and_then([&](const QByteArray& whole) { return writeFile(path, whole); }).map([&] {
        return QStringList{path};
    });
}

} // namespace

Result<Report> convert(const Options& options) {
    const QFileInfo input(QString::fromStdString(options.input));
    const QFileInfo output(QString::fromStdString(options.output));
    if (!QStringList{"track", "tmx", "tmj", "json", "aerscene"}.contains(input.suffix().toLower()) &&
        !isCircuitPath(input.filePath())) {
        return fail("{}: convert reads .track, .tmx, .tmj and .aerscene files, Tiled's .json, and circuits as .csv, "
                    ".geojson, .gpx, .kml or .svg",
                    options.input);
    }
    if (!QStringList{"track", "tmx", "tmj", "json", "aerscene", "glb", "png", "csv"}.contains(
            output.suffix().toLower())) {
        return fail("{}: convert writes .track, .tmx, .tmj, .aerscene, .glb, .png and .csv files, and Tiled's .json",
                    options.output);
    }
    if (isCircuitPath(input.filePath()) && input == output) {
        return fail("{}: the racing line would be written over the survey. Give it another name", options.output);
    }
    std::vector<std::string> warnings;
    Result<ImportedTrack> read = loadInFormatOf(input.filePath(), options.circuit, warnings);
    if (!read) {
        return failure(read);
    }

    QString backup;
    const auto keptBackup = [&](const QString& kept) {
        backup = kept;
        return QStringList{output.filePath()};
    };
    const Result<QStringList> saved = output.suffix().toLower() == "track"
                                          ? saveOverTrack(read->track, output.filePath()).map(keptBackup)
                                          : saveInFormatOf(output, read->track, read->leftOut);
    return saved.map([&](const QStringList& written) {
        Report report = wrote(written);
        if (!backup.isEmpty()) {
            report.json.emplace_back("backup", backup.toStdString());
            report.text += fmt::format("The track that was there is now {}\n", backup.toStdString());
        }
        std::ranges::copy(readingWarnings(read->track), std::back_inserter(warnings));
        addWarnings(report, options.input, warnings);
        report.json.emplace_back("leftOut", JsonText::tallList(eachAsJson(read->leftOut, std::identity{})));
        for (const std::string& thing : read->leftOut) {
            report.complaints += fmt::format("{}: left out: {}\n", options.input, thing);
        }
        return report;
    });
}

} // namespace chicane::cli
