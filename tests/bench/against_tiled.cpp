#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"

#include <QFileInfo>
#include <QTemporaryDir>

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

} // namespace

void againstTiled(const AssetsPointer& assets) {
    const QTemporaryDir folder;
    const auto at = [&](const QString& name) { return folder.filePath(name); };
    const Track track = busyMap(*assets, maxMapCells);
    test::must(saveTrack(track, at("in.track")));
    test::must(saveTiledMap(track, *assets, at("in.tmj")));
    std::vector<double> ours;
    std::vector<double> theirs;
    compare("Loading and saving the full map", "Chicane",
            runsOf({CHICANE_PROGRAM_DIR "/chicane", "convert", at("in.track"), at("out.track")}, ours), "Tiled",
            runsOf({"tiled", "--export-map", "json", at("in.tmj"), at("out.tmj")}, theirs), "runs");
    fmt::print("  Peak memory: Chicane {:.0f} MiB, Tiled {:.0f} MiB, ratio {:.2f}\n", medianOf(ours), medianOf(theirs),
               medianOf(ours) / medianOf(theirs));
    fmt::print("  Files: {} KiB and {} KiB\n", QFileInfo(at("in.track")).size() >> 10,
               QFileInfo(at("in.tmj")).size() >> 10);
}

} // namespace chicane::bench
