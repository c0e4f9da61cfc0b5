#include "core/edits/tiles/brush_shapes.h"
#include "formats/io/files.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QtEndian>

namespace chicane::bench {
namespace {

/// GNU time starts it, because a child of this program would begin with this program's peak of memory.
Contender runsOf(const QStringList& command, std::vector<double>& peaksInMebibytes) {
    return [command, &peaksInMebibytes] {
        test::Run run;
        const QStringList arguments = QStringList{"-f", "%M", "env", "QT_QPA_PLATFORM=offscreen"} + command;
        const double seconds = secondsTakenBy([&] { run = test::runProgram("time", arguments); });
        if (run.exitCode != 0) {
            throw std::runtime_error(command.front().toStdString() + " failed: " + run.err);
        }
        peaksInMebibytes.push_back(QString::fromStdString(run.err).trimmed().section('\n', -1).toDouble() / 1024);
        return 1 / seconds;
    };
}

/// Tiled's own maps list their cells as numbers, where Chicane compresses a large layer.
void listCellsOf(const QString& path) {
    QJsonObject map = QJsonDocument::fromJson(test::must(readFile(path))).object();
    QJsonArray layers = map["layers"].toArray();
    for (QJsonValueRef entry : layers) {
        QJsonObject layer = entry.toObject();
        if (layer.take("compression").isUndefined()) {
            continue;
        }
        // Qt wants a guess at the length in front of zlib's stream.
        const QByteArray bytes =
            qUncompress(QByteArray::fromHex("00400000") + QByteArray::fromBase64(layer["data"].toString().toLatin1()));
        QJsonArray cells;
        for (qsizetype offset = 0; offset < bytes.size(); offset += 4) {
            cells.append(qint64{qFromLittleEndian<quint32>(bytes.data() + offset)});
        }
        layer.remove("encoding");
        layer["data"] = cells;
        entry = layer;
    }
    map["layers"] = layers;
    test::must(writeFile(path, QJsonDocument(map).toJson(QJsonDocument::Compact)));
}

void compareOn(std::string_view name, const Track& track, const Assets& assets) {
    const QTemporaryDir folder;
    const auto at = [&](const QString& file) { return folder.filePath(file); };
    test::must(saveTrack(track, at("in.track")));
    test::must(saveTiledMap(track, assets, at("in.tmj")));
    for (const bool isListed : {false, true}) {
        if (isListed) {
            listCellsOf(at("in.tmj"));
        }
        std::vector<double> ours;
        std::vector<double> theirs;
        compare(fmt::format("{}, with Tiled's cells {}", name, isListed ? "listed" : "compressed"), "Chicane",
                runsOf({CHICANE_PROGRAM_DIR "/chicane", "convert", at("in.track"), at("out.track")}, ours), "Tiled",
                runsOf({"tiled", "--export-map", "json", at("in.tmj"), at("out.tmj")}, theirs), "runs");
        fmt::print("  Peak memory: Chicane {:.0f} MiB, Tiled {:.0f} MiB, ratio {:.2f}. Files: {} KiB and {} KiB\n",
                   medianOf(ours), medianOf(theirs), medianOf(ours) / medianOf(theirs),
                   QFileInfo(at("in.track")).size() >> 10, QFileInfo(at("in.tmj")).size() >> 10);
    }
}

} // namespace

void startUp(const AssetsPointer& /*assets*/) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("loop.track");
    test::must(saveTrack(test::loopTrack(), path));
    const auto runs = [](const QStringList& arguments) -> Contender {
        return [arguments] {
            return 1 / secondsTakenBy([&] { test::runProgram(CHICANE_PROGRAM_DIR "/chicane", arguments); });
        };
    };
    for (const QString command : {"info", "check"}) {
        compare("chicane " + command.toStdString(), "on a small loop", runs({command, path}), "chicane --version",
                runs({"--version"}), "runs");
    }
}

void againstTiled(const AssetsPointer& assets) {
    Track track = busyMap(*assets, maxMapCells);
    compareOn("A random tile in each cell", track, *assets);
    track.tiles = fullMap(*assets, maxMapCells).tiles;
    compareOn("The same tile in each cell", track, *assets);
    track.tiles = TileMap(track.size());
    Random random(1);
    for (const Cell& cell : boxOfCells({0, 0}, {maxMapCells - 1, maxMapCells - 1})) {
        constexpr std::array scenery{"office", "townhouses", "diner", "park", "fountain"};
        if (random.chance(0.75)) {
            track.tiles.set(cell, track.tiles.tileFor({"city", scenery[random.below(scenery.size())]}, 0));
        }
    }
    compareOn("Unturned tiles at random, with a quarter of the cells empty", track, *assets);
}

} // namespace chicane::bench
