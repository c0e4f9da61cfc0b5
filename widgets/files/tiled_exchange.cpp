#include "widgets/files/tiled_exchange.h"

#include "formats/aerscene/aerscene.h"
#include "formats/packs/common/pack.h"
#include "widgets/document/wording.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include "widgets/files/match_dialog.h"
#include <QFileDialog>

namespace chicane {
namespace {

constexpr const char* mapFilter = "Tiled maps (*.tmx *.tmj *.json)";

} // namespace

QString TiledExchange::suggestedPath() const {
    const QFileInfo track(m_document.path());
    if (m_document.path().isEmpty()) {
        return QDir::home().filePath(Pack{m_document.track().name}.fileStem() + ".tmx");
    }
    return track.dir().filePath(track.completeBaseName() + ".tmx");
}

void TiledExchange::write() {
    QFileDialog dialog(&m_window, "Write a Tiled Map", QFileInfo(suggestedPath()).path(), mapFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("tmx");
    dialog.selectFile(suggestedPath());
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    m_lastPath = dialog.selectedFiles().front();
    const Result<TiledExport> done = runJob("Writing the map", [path = m_lastPath, baked = m_document.baked()](Task&) {
        return saveTiledMap(baked.track, *baked.assets, path);
    });
    if (reportFailure(m_window, "Cannot Write the Map", done.map([](const TiledExport&) {}))) {
        report(QString("Wrote %1 and its tile sheet.").arg(QFileInfo(m_lastPath).fileName()), done->leftOut);
    }
}

Result<ImportedTrack> TiledExchange::readMatching(const QString& path, bool asksAgain) {
    const Result<std::optional<TileMatches>> known = loadMatches(matchesPathFor(path));
    if (!known) {
        return failure(known);
    }
    TileMatches matches = known->value_or(TileMatches{m_document.track().tileSets, m_document.track().mainTileSet});
    const auto load = [&] {
        return runJob("Reading the map",
                      [&](Task& task) { return unlessCancelled(loadTiledMap(path, matches), task); });
    };
    const auto trackOf = [](const TiledImport& map) { return ImportedTrack{map.track, map.leftOut}; };
    const Result<TiledImport> map = load();
    m_wasMatched = map && !map->foreignTiles.empty();
    const auto isMatched = [&](const ForeignTile& tile) { return !asksAgain && matches.tiles.contains(tile.id); };
    if (!map || std::ranges::all_of(map->foreignTiles, isMatched)) {
        return map.map(trackOf);
    }
    matches.tileSets.insert(m_document.track().tileSets.begin(), m_document.track().tileSets.end());
    const std::shared_ptr<const Assets> assets = runJob("Looking at its tiles", [&](Task& task) {
        std::shared_ptr<const Assets> art = AssetLibrary().assetsFor(matches.track());
        for (std::size_t index = 0; index < map->foreignTiles.size(); ++index) {
            const ForeignTile& tile = map->foreignTiles[index];
            if (!matches.tiles.contains(tile.id) &&
                task.carryOn(static_cast<double>(index) / static_cast<double>(map->foreignTiles.size()))) {
                matches.tiles[tile.id] = guessMatch(tile, *art);
            }
        }
        return art;
    });
    if (MatchDialog(map->foreignTiles, *assets, matches, &m_window).exec() != QDialog::Accepted) {
        return cancelled();
    }
    // The map still comes in from a folder that cannot be written to.
    reportFailure(m_window, "Cannot Remember the Matches", saveMatches(matches, matchesPathFor(path)));
    return load().map(trackOf);
}

std::optional<ImportedTrack> TiledExchange::read(const QString& path) {
    m_wasMatched = false;
    Result<ImportedTrack> map =
        isAerscenePath(path)
            ? runJob("Reading the map", [&](Task& task) { return unlessCancelled(loadAerscene(path), task); })
            : readMatching(path, false);
    if (!reportFailure(m_window, "Cannot Read the Map", map.map([](const ImportedTrack&) {}))) {
        return std::nullopt;
    }
    if (m_wasMatched) {
        m_notices.post("matches", {Notice::Tone::News, "Its tiles have been matched to yours.", "Match Them Again…",
                                   [this, path] { matchAgain(path); }});
    }
    return std::move(*map);
}

void TiledExchange::matchAgain(const QString& path) {
    const Result<ImportedTrack> map = readMatching(path, true);
    if (reportFailure(m_window, "Cannot Read the Map", map.map([](const ImportedTrack&) {}))) {
        m_document.applyDespiteLocks("Match Tiles Again", map->track);
    }
}

void TiledExchange::readBack() {
    const QString path = QFileDialog::getOpenFileName(&m_window, "Read Back a Tiled Map",
                                                      m_lastPath.isEmpty() ? suggestedPath() : m_lastPath, mapFilter);
    if (const std::optional<ImportedTrack> map = path.isEmpty() ? std::nullopt : read(path)) {
        m_document.applyDespiteLocks("Read Back from Tiled", map->track);
        report(QString("The track is now as %1 has it.").arg(QFileInfo(path).fileName()), map->leftOut);
    }
}

bool TiledExchange::open(const QString& path) {
    const std::optional<ImportedTrack> map = read(path);
    if (map) {
        m_document.reset(map->track, {});
        m_document.history().resetClean();
        const QString advice = isAerscenePath(path) ? " Route > Lay Road Along the Route paves it." : "";
        report(QString("%1 is open as a new track.%2").arg(QFileInfo(path).fileName(), advice), map->leftOut);
    }
    return map.has_value();
}

void TiledExchange::report(const QString& done, const std::vector<std::string>& leftOut) {
    constexpr std::size_t mostShown = 12;
    if (leftOut.empty()) {
        m_notices.post("tiled", {.text = done});
        return;
    }
    QStringList lines;
    for (const std::string& thing : leftOut) {
        lines.push_back("• " + textOf(thing));
    }
    QMessageBox box(QMessageBox::Warning, "Not Everything Was Carried Over",
                    QString("%1 It leaves out %2:\n\n%3")
                        .arg(done, counted(leftOut.size(), "thing"), lines.mid(0, mostShown).join('\n')),
                    QMessageBox::Ok, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(leftOut.size() > mostShown ? lines.join('\n') : QString{});
    box.exec();
}

} // namespace chicane
