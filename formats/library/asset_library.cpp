#include "formats/library/asset_library.h"

#include "core/baking/parts/figure_bake.h"
#include "core/edits/tiles/set_edits.h"
#include "formats/models/vox_file.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"

namespace chicane {
namespace {

CarArt builtInCarArt() {
    // These are compiled into the program, so a failure here is a fault of the build.
    const auto model = [](const QString& name) {
        return readFile(":/cars/" + name + ".vox").and_then(readVox).value();
    };
    return bakeCarArt(std::array{model("red"), model("blue"), model("yellow"), model("green")}, model("wheel"));
}

} // namespace

QString pathOfSet(const std::string& source) {
    if (!source.starts_with(builtInPrefix)) {
        return QString::fromStdString(source);
    }
    return QString(":/tilesets/%1/%1.tileset").arg(QString::fromStdString(source.substr(builtInPrefix.size())));
}

Track withMainTileSet(Track track, const QString& setPath) {
    const QFileInfo file(setPath);
    const QString source = realFolderOf(setPath).absoluteFilePath(file.fileName());
    track.mainTileSet = addTileSet(track, file.completeBaseName().toStdString(), source.toStdString());
    return track;
}

std::shared_ptr<const Assets> AssetLibrary::assetsFor(const Track& track) {
    const std::scoped_lock lock(m_mutex);
    if (!m_carArt.wheel) {
        m_carArt = builtInCarArt();
        m_builtInTypes = loadTileSet(":/tilesets/objects.tileset").value().objectTypes;
        m_builtInStyles = loadTileSet(":/tilesets/roads.tileset").value().roadStyles;
        m_builtInThemes = loadTileSet(":/tilesets/themes.tileset").value().themes;
    }
    auto assets = std::make_shared<Assets>();
    assets->carArt = m_carArt;
    assets->builtInTypes = m_builtInTypes;
    assets->builtInStyles = m_builtInStyles;
    assets->builtInThemes = m_builtInThemes;
    const auto cacheOf = [&](const std::string& name, const std::string& source) -> SetCache& {
        return m_sets.try_emplace({name, source}, name, pathOfSet(source)).first->second;
    };
    const std::string city(builtInSetName);
    assets->builtInSet = cacheOf(city, std::string(builtInPrefix) + city).current().value();
    assets->mainSet = track.mainTileSet;
    for (const auto& [name, source] : track.tileSets) {
        SetCache& cache = cacheOf(name, source);
        const bool isBuiltIn = source.starts_with(builtInPrefix);
        if (const Result<std::shared_ptr<const TileSet>>& set = cache.current()) {
            assets->tileSets[name] = *set;
        } else {
            assets->unreadSets[name] =
                isBuiltIn ? fmt::format("there is no tile set \"{}\"", source) : set.error().message;
        }
        for (const QString& path : isBuiltIn ? QStringList{} : cache.files().paths()) {
            assets->files.insert(path.toStdString());
        }
    }
    return assets;
}

Result<Baked> AssetLibrary::loadAndBake(const QString& trackPath) {
    return loadTrack(trackPath).map([&](const Track& track) {
        Baked baked = bake(track, assetsFor(track));
        baked.level.name = nameInUse(track, trackPath);
        return baked;
    });
}

void AssetLibrary::forget(const QString& path) {
    const std::scoped_lock lock(m_mutex);
    for (auto& [key, cache] : m_sets) {
        cache.forget(path);
    }
}

} // namespace chicane
