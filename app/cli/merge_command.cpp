#include "app/cli/commands.h"
#include "core/edits/merge.h"
#include "formats/track/track_file.h"

#include <QFileInfo>

#include <functional>

namespace chicane::cli {

Result<Report> merge(const Options& options) {
    // Git hands over copies from outside the track's folder, so paths in them must stay as they are written.
    constexpr std::array roles{"base", "ours", "theirs"};
    std::array<Track, 3> tracks;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const QFileInfo file(QString::fromStdString(options.inputs[index]));
        const bool bothAddedIt = index == 0 && file.isFile() && file.size() == 0;
        const Result<Track> track = bothAddedIt ? Track{} : within(roles[index], loadTrackVerbatim(file.filePath()));
        if (!track) {
            return failure(track);
        }
        tracks[index] = *track;
    }
    const Merged merged = mergeTracks(tracks[0], tracks[1], tracks[2]);
    const std::string& path = options.inputs[1];
    return saveTrackVerbatim(merged.track, QString::fromStdString(path)).map([&] {
        Report report{.json = {{"written", JsonText::list({path})},
                               {"conflicts", JsonText::tallList(eachAsJson(merged.conflicts, std::identity{}))}},
                      .passed = merged.conflicts.empty()};
        for (const std::string& conflict : merged.conflicts) {
            report.complaints +=
                fmt::format("{}: conflict: {}\n", options.name.empty() ? path : options.name, conflict);
        }
        report.complaints +=
            report.passed ? "" : "The file has our side of each conflict, and all their other changes.\n";
        return report;
    });
}

} // namespace chicane::cli
