#include "formats/track/asset_library.h"

#include "core/baking/tile_bake.h"
#include "formats/io/files.h"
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

Result<std::shared_ptr<const TileSet>> AssetLibrary::tileSet(const std::string& name, const std::string& source) {
    const auto load = [&](const QString& path) {
        return loadTileSet(path, name).map([](TileSet set) { return std::make_shared<const TileSet>(std::move(set)); });
    };
    if (!source.starts_with(builtInPrefix)) {
        return load(QString::fromStdString(source));
    }
    std::shared_ptr<const TileSet>& cached = m_builtInSets[{name, source}];
    if (!cached) {
        const QString builtInName = QString::fromStdString(source.substr(builtInPrefix.size()));
        cached = load(QString(":/tilesets/%1/%1.tileset").arg(builtInName)).value_or(nullptr);
    }
    if (!cached) {
        return fail("there is no tile set \"{}\"", source);
    }
    return cached;
}

std::shared_ptr<const Assets> AssetLibrary::assetsFor(const Track& track) {
    if (!m_carArt.wheel) {
        m_carArt = builtInCarArt();
    }
    auto assets = std::make_shared<Assets>();
    assets->carArt = m_carArt;
    for (const auto& [name, source] : track.tileSets) {
        if (const auto set = tileSet(name, source)) {
            assets->tileSets[name] = *set;
        } else {
            assets->unreadSets[name] = set.error().message;
        }
    }
    return assets;
}

Result<Baked> AssetLibrary::loadAndBake(const QString& trackPath) {
    return loadTrack(trackPath).map([&](const Track& track) { return bake(track, assetsFor(track)); });
}

} // namespace chicane
