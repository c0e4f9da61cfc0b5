#include "widgets/document/set_draft.h"

#include "core/edits/voxel_paint.h"
#include "core/model/limits.h"
#include "formats/library/asset_library.h"
#include "formats/models/vox_file.h"
#include "formats/track/tile_set_file.h"

namespace chicane {

bool isBuiltIn(const Track& track, const std::string& setName) {
    const auto set = track.tileSets.find(setName);
    return set == track.tileSets.end() || set->second.starts_with(builtInPrefix);
}

SetDraft::SetDraft(Track track, std::string setName, TileSetSpec spec)
    : m_track(std::move(track)), m_name(std::move(setName)), m_spec(std::move(spec)) {}

Result<SetDraft> SetDraft::open(const Track& track, const std::string& setName) {
    if (isBuiltIn(track, setName)) {
        return fail("The built-in set cannot be changed: paint a copy of its tile instead");
    }
    return loadTileSet(pathOfSet(track.tileSets.at(setName))).map([&](const TileSetSpec& spec) {
        SetDraft draft(track, setName, spec);
        draft.m_onDisk = spec;
        return draft;
    });
}

SetDraft SetDraft::create(const Track& track, const QString& path) {
    const Track extended = withMainTileSet(track, path);
    return {extended, extended.mainTileSet, {QFileInfo(path).completeBaseName().toStdString()}};
}

Result<std::vector<ArtKey>> SetDraft::addModels(const KitFiles& kit) {
    return addKit(m_spec, path(), kit).map([&](const AddedKit& added) {
        m_models.insert(m_models.end(), added.files.begin(), added.files.end());
        return added.keys;
    });
}

Result<ArtKey> SetDraft::addPaintedTile(TileSpec tile, const VoxelModel& model) {
    tile.name = freeArtName(m_spec, ArtKind::Tile, tile.name);
    tile.model.clear();
    tile.brushWeight = 0;
    return storeModel(tile, model).map([&] {
        m_spec.tiles.push_back(tile);
        return ArtKey{ArtKind::Tile, tile.name};
    });
}

Result<> SetDraft::repaint(const TileKind& kind, const VoxelModel& model) {
    const auto tile = std::ranges::find(m_spec.tiles, kind.ref.name, &ArtSpec::name);
    if (tile == m_spec.tiles.end()) {
        return fail("The tile \"{}\" is no longer in its set", kind.ref.name);
    }
    // Fixed, so that the tile does not jump up and down while its road is half painted.
    tile->roadHeight = std::round(kind.roadHeight);
    return storeModel(*tile, model);
}

bool SetDraft::ownsModel(const TileSpec& tile) const {
    std::size_t users = 0;
    forEachArtList(m_spec, [&](const auto& list) { users += std::ranges::count(list, tile.model, &ArtSpec::model); });
    if (users != 1 || tile.quarterTurns != 0 || tile.fit != Fit::None || tile.grid) {
        return false;
    }
    const QByteArray bytes = readFile(pathFromSet(path(), tile.model)).value_or(QByteArray{});
    return readVox(bytes).map(writeVox) == bytes;
}

Result<> SetDraft::storeModel(TileSpec& tile, const VoxelModel& model) {
    if (!ownsModel(tile)) {
        const std::string stem = freeArtName({}, ArtKind::Tile, tile.name);
        tile.model = stem + ".vox";
        for (int number = 2; QFile::exists(pathFromSet(path(), tile.model)); ++number) {
            tile.model = fmt::format("{}-{}.vox", stem, number);
        }
    }
    tile.palette.clear();
    tile.quarterTurns = 0;
    tile.fit = Fit::None;
    tile.grid.reset();
    if (model.size().y > mostPaintedLayers) {
        return fail("A painted tile is at most {} voxels high", mostPaintedLayers);
    }
    requireBaking({ArtKind::Tile, tile.name});
    m_models.push_back({pathFromSet(path(), tile.model), writeVox(model)});
    return {};
}

Change SetDraft::change() const {
    Change result(m_track, m_models);
    result.mustBake = m_mustBake;
    if (m_spec != m_onDisk) {
        result.files.push_back({path(), QByteArray::fromStdString(writeTileSet(m_spec))});
    }
    return result;
}

} // namespace chicane
