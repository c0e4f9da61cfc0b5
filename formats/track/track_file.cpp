#include "formats/track/track_file.h"

#include "formats/io/files.h"

#include <QDir>

namespace chicane {
namespace {

/// The folder that the file really is in, through any symbolic links. The file need not exist yet.
QDir realFolderOf(const QString& path) {
    const QFileInfo file(path);
    return {file.exists() ? file.canonicalPath() : file.absoluteDir().canonicalPath()};
}

template <typename Convert>
void convertPaths(Track& track, Convert&& convert) {
    for (auto& [name, source] : track.tileSets) {
        if (!source.starts_with(builtInPrefix)) {
            source = convert(QString::fromStdString(source)).toStdString();
        }
    }
}

} // namespace

Result<Track> loadTrack(const QString& path) {
    Result<Track> track = readFile(path).and_then(
        [&](const QByteArray& bytes) { return within(path.toStdString(), readTrack(textOf(bytes))); });
    if (track) {
        const QDir folder = realFolderOf(path);
        convertPaths(*track, [&](const QString& source) { return QDir::cleanPath(folder.absoluteFilePath(source)); });
    }
    return track;
}

Result<> saveTrack(Track track, const QString& path) {
    const QDir folder = realFolderOf(path);
    convertPaths(track, [&](const QString& source) { return folder.relativeFilePath(source); });
    const QByteArray bytes = QByteArray::fromStdString(writeTrack(track));
    if (bytes.size() > maxFileBytes) {
        return fail("{}: the track would be larger than the limit of 256 MiB", path.toStdString());
    }
    return writeFile(path, bytes);
}

} // namespace chicane
