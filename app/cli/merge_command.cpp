#include "app/cli/commands.h"
#include "core/analysis/check.h"
#include "core/edits/merge.h"
#include "core/edits/terrain/ground_riders.h"
#include "formats/library/asset_library.h"
#include "formats/track/track_file.h"

#include <QFileInfo>
#include <QRandomGenerator>

#include <functional>

namespace chicane::cli {
namespace {

/// Changes that do not meet may still not go together, as when one side starts the race at what the other deleted.
Problems errorsFromMerging(const Track& merged, const Track& ours, const Track& theirs, const QString& home) {
    AssetLibrary library;
    const auto problemsOf = [&](const Track& verbatim) {
        const Track track = withPathsFrom(home, verbatim);
        return check(bake(track, library.assetsFor(track)));
    };
    const Problems problems = merged == ours || merged == theirs ? Problems{} : problemsOf(merged);
    return hasErrors(problems) ? errorsBeyond(problems, problemsOf(ours), problemsOf(theirs)) : Problems{};
}

} // namespace

Result<Report> merge(const Options& options) {
    // Git hands over copies from outside the track's folder, so paths in them must stay as they are written.
    constexpr std::array roles{"base", "ours", "theirs"};
    const QFileInfo baseFile(QString::fromStdString(options.inputs[0]));
    const bool bothAddedIt = baseFile.isFile() && baseFile.size() == 0;
    std::array<Track, 3> tracks;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const QString file = QString::fromStdString(options.inputs[index]);
        const Result<Track> track = index == 0 && bothAddedIt ? Track{} : within(roles[index], loadTrackVerbatim(file));
        if (!track) {
            return failure(track);
        }
        tracks[index] = *track;
    }
    auto& [base, ours, theirs] = tracks;
    if (bothAddedIt) {
        base.tiles = TileMap(ours.size());
        base.resized = ours.resized;
    }
    const std::string& path = options.inputs[1];
    const std::string& name = options.name.empty() ? path : options.name;
    Merged merged = mergeTracks(base, ours, theirs);
    if (ours.terrain || theirs.terrain) {
        const std::shared_ptr<const Assets> assets =
            AssetLibrary().assetsFor(withPathsFrom(QString::fromStdString(name), merged.track));
        merged.track = withGroundMerged(merged.track, ours, theirs, assets);
    }
    std::vector<std::string> conflicts;
    std::ranges::transform(merged.conflicts, std::back_inserter(conflicts), &MergeConflict::message);
    for (const Problem& error : errorsFromMerging(merged.track, ours, theirs, QString::fromStdString(name))) {
        conflicts.push_back(fmt::format("the two sides together make an {}", describe(error)));
    }
    const Track result = withConflictsListed(merged, fmt::format("{:016x}", QRandomGenerator::system()->generate64()));
    return saveTrackVerbatim(result, QString::fromStdString(path)).map([&] {
        Report report{.json = {{"written", JsonText::list({path})},
                               {"conflicts", JsonText::tallList(eachAsJson(conflicts, std::identity{}))}},
                      .passed = conflicts.empty()};
        for (const std::string& conflict : conflicts) {
            report.complaints += fmt::format("{}: conflict: {}\n", name, conflict);
        }
        report.complaints +=
            report.passed
                ? ""
                : "The file has our side of each conflict. Open it to settle them: they are listed under Problems.\n";
        return report;
    });
}

} // namespace chicane::cli
