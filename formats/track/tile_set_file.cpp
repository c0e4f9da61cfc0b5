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

Result<ArtKey> addModelFile(TileSetSpec& set, const QString& setPath, const QString& modelPath, const Model& model,
                            ArtUse use) {
    const QFileInfo file(modelPath);
    const ArtSpec entry{.label = file.completeBaseName().toStdString(),
                        .model = storedPathOf(realFolderOf(setPath), modelPath).toStdString()};
    std::optional<ArtKey> present;
    forEachArtList(set, [&](const auto& list) {
        const auto same = std::ranges::find(list, entry.model, &ArtSpec::model);
        if (same != list.end() && same->kind == use.kind) {
            present = {use.kind, same->name};
        }
    });
    return present ? *present : within(modelPath.toStdString(), addArt(set, entry, model, use));
}

} // namespace chicane
