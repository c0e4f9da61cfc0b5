#include "formats/track/tile_set_file.h"

#include "formats/io/files.h"
#include "formats/io/stored_paths.h"

#include <QDir>

namespace chicane {

Result<TileSetSpec> loadTileSet(const QString& path) {
    return readFile(path).and_then(
        [&](const QByteArray& bytes) { return within(path.toStdString(), readTileSet(textOf(bytes))); });
}

QString pathFromSet(const QString& setPath, const std::string& relative) {
    if (relative.empty()) {
        return {};
    }
    return pathFrom(realFolderOf(setPath), QString::fromStdString(relative));
}

} // namespace chicane
