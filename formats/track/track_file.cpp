#include "formats/track/track_file.h"

#include "formats/io/files.h"
#include "formats/io/stored_paths.h"

#include <QDir>
#include <QFileInfo>

namespace chicane {
namespace {

template <typename Convert>
void convertPaths(Track& track, Convert&& convert) {
    if (track.reference) {
        track.reference->path = convert(QString::fromStdString(track.reference->path)).toStdString();
    }
    for (auto& [name, source] : track.tileSets) {
        if (!source.starts_with(builtInPrefix)) {
            source = convert(QString::fromStdString(source)).toStdString();
        }
    }
}

void makePathsAbsolute(Track& track, const QString& path) {
    const QDir folder = realFolderOf(path);
    convertPaths(track, [&](const QString& source) { return pathFrom(folder, source); });
}

void makePathsRelative(Track& track, const QString& path) {
    const QDir folder = realFolderOf(path);
    convertPaths(track, [&](const QString& source) { return storedPathOf(folder, folder.absoluteFilePath(source)); });
}

template <typename Value>
Result<Value> loadText(const QString& path, Result<Value> (&read)(std::string_view)) {
    return readFile(path).and_then(
        [&](const QByteArray& bytes) { return within(path.toStdString(), read(textOf(bytes))); });
}

Result<> saveText(const std::string& text, const QString& path) {
    if (std::ssize(text) > maxFileBytes) {
        return fail("{}: it would be larger than the limit of 256 MiB", path.toStdString());
    }
    return writeFile(path, QByteArray::fromRawData(text.data(), std::ssize(text)));
}

} // namespace

Result<Track> loadTrackVerbatim(const QString& path) {
    return loadText(path, readTrack);
}

Result<> saveTrackVerbatim(const Track& track, const QString& path) {
    return saveText(writeTrack(track), path);
}

Track withPathsFrom(const QString& path, Track verbatim) {
    makePathsAbsolute(verbatim, path);
    return verbatim;
}

Result<Track> loadTrack(const QString& path) {
    return loadTrackVerbatim(path).map([&](Track track) { return withPathsFrom(path, std::move(track)); });
}

std::string nameInUse(const Track& track, const QString& path) {
    const QString stem = QFileInfo(path).completeBaseName();
    return track.name == untitled && !stem.isEmpty() ? stem.toStdString() : track.name;
}

Result<> saveTrack(Track track, const QString& path, Task* task) {
    makePathsRelative(track, path);
    const std::string text = writeTrack(track);
    return task != nullptr && !task->carryOn(0.8) ? cancelled() : saveText(text, path);
}

Result<QString> saveOverTrack(const Track& track, const QString& path) {
    Track stored = track;
    makePathsRelative(stored, path);
    const std::string text = writeTrack(stored);
    const auto losesNothing = [&] {
        const Result<QByteArray> earlier = readFile(path);
        const auto isSame = [&](Track other) { return withPathsFrom(path, std::move(other)) == track; };
        return earlier && (earlier->isEmpty() || textOf(*earlier) == text ||
                           readTrack(textOf(*earlier)).map(isSame).value_or(false));
    };
    return requireWritable(path)
        .and_then([&] { return !QFileInfo(path).isFile() || losesNothing() ? Result<QString>() : keepBackup(path); })
        .and_then([&](const QString& backup) {
            const Result<> saved = saveText(text, path);
            if (!saved && !backup.isEmpty()) {
                QFile::remove(backup);
            }
            return saved.map([&] { return backup; });
        });
}

Result<Stamp> loadStamp(const QString& path) {
    return loadText(path, readStamp).map([&](Stamp stamp) {
        makePathsAbsolute(stamp.contents, path);
        return stamp;
    });
}

Result<> saveStamp(Stamp stamp, const QString& path) {
    makePathsRelative(stamp.contents, path);
    return saveText(writeStamp(stamp), path);
}

} // namespace chicane
