#include "widgets/art/art_commands.h"

#include "core/baking/parts/model_fit.h"
#include "core/edits/tiles/set_edits.h"
#include "core/edits/voxel_paint.h"
#include "formats/track/tile_set_file.h"
#include "widgets/art/import_dialog.h"
#include "widgets/document/wording.h"
#include "widgets/painter/tile_painter.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QFileDialog>

namespace chicane {
namespace {

constexpr const char* setFilter = "Tile sets (*.tileset)";

/// In the folder, named after the kit, and not yet taken.
QString freeSetPath(const QDir& folder, const QString& kitPath) {
    const QFileInfo kit(QDir::cleanPath(kitPath));
    const QString stem = kit.isDir() ? kit.fileName() : kit.completeBaseName();
    QString path = folder.filePath(stem + ".tileset");
    for (int number = 2; QFile::exists(path); ++number) {
        path = folder.filePath(QString("%1-%2.tileset").arg(stem).arg(number));
    }
    return path;
}

} // namespace

ArtCommands::ArtCommands(Document& document, ToolBox& tools, KeyBindings keys, QWidget& window, Notices& notices)
    : m_document(document), m_tools(tools), m_keys(keys), m_window(window), m_notices(notices) {
    connect(&document, &Document::trackChanged, this, &ArtCommands::followTrack);
    connect(&document, &Document::replaced, this, [this] {
        delete m_painter;
        choose(m_document.track().mainTileSet);
    });
}

bool ArtCommands::isPainting() const {
    return m_painter && m_painter->isPainting();
}

void ArtCommands::followTrack() {
    if (!m_document.track().tileSets.contains(m_set)) {
        choose(m_document.track().mainTileSet);
    }
}

std::optional<ArtRef> ArtCommands::current() const {
    const TileSet* set = m_document.assets().findSet(m_set);
    std::optional<ArtRef> ref;
    if (set != nullptr && m_key) {
        visitArt(set->spec, *m_key, [&](const auto& entry) { ref = {m_set, {entry.kind, entry.name}}; });
    }
    return ref;
}

void ArtCommands::choose(const std::string& set, const std::optional<ArtKey>& key) {
    m_set = set;
    m_key = key;
    Q_EMIT currentChanged();
}

void ArtCommands::reveal(const std::string& set, const std::optional<ArtKey>& key) {
    m_document.select({});
    Q_EMIT added();
    choose(set, key);
}

QString ArtCommands::folder() const {
    const QString near = isOwnSet() ? pathOfSet(m_document.track().tileSets.at(m_set)) : m_document.path();
    return near.isEmpty() ? QDir::homePath() : QFileInfo(near).path();
}

Result<SetDraft> ArtCommands::askForNewSet() {
    QFileDialog dialog(&m_window, "Save a New Tile Set for Your Art", folder(), setFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("tileset");
    dialog.selectFile("my-tiles.tileset");
    if (dialog.exec() != QDialog::Accepted) {
        return cancelled();
    }
    return SetDraft::create(m_document.track(), dialog.selectedFiles().front());
}

std::string ArtCommands::ownSetName() const {
    const Track& track = m_document.track();
    std::vector<std::string> names{m_set, track.mainTileSet};
    for (const auto& [name, set] : m_document.assets().tileSets) {
        names.push_back(name);
    }
    const auto own = std::ranges::find_if(names, [&](const std::string& name) { return !isBuiltIn(track, name); });
    return own == names.end() ? "" : *own;
}

Result<SetDraft> ArtCommands::ownSet() {
    return ownSetName().empty() ? askForNewSet() : SetDraft::open(m_document.track(), ownSetName());
}

void ArtCommands::newSet() {
    const Result<SetDraft> draft = askForNewSet();
    if (m_document.applyChange("New Tile Set", draft.map(std::mem_fn(&SetDraft::change)))) {
        reveal(draft->name(), {});
    }
}

void ArtCommands::chooseAndAddSet() {
    const QString path = QFileDialog::getOpenFileName(&m_window, "Add a Tile Set", folder(), setFilter);
    if (!path.isEmpty()) {
        addSet(path);
    }
}

void ArtCommands::addSet(const QString& path) {
    if (reportFailure(m_window, "Cannot Add the Tile Set", loadTileSet(path).map([](const TileSetSpec&) {})) &&
        m_document.apply("Add Tile Set", withMainTileSet(m_document.track(), path))) {
        reveal(m_document.track().mainTileSet, {});
    }
}

void ArtCommands::removeSet() {
    m_document.apply("Remove Tile Set", removeTileSet(m_document.track(), m_set));
}

void ArtCommands::swapSet() {
    m_document.perform("Swap Tile Set", [name = m_set](const Baked& baked, Random&) {
        return swapTileSet(baked.track, *baked.assets, name);
    });
}

void ArtCommands::setMain(bool isMain) {
    Track track = m_document.track();
    track.mainTileSet = isMain ? m_set : std::string(builtInSetName);
    m_document.apply("Change the Main Tile Set", track);
}

void ArtCommands::chooseAndAddModels() {
    addModels(QFileDialog::getOpenFileNames(&m_window, "Add Models", folder(),
                                            "Models and kits (*.glb *.gltf *.obj *.vox *.grd *.zip)"));
}

void ArtCommands::chooseAndImportKit() {
    if (const QString path = QFileDialog::getExistingDirectory(&m_window, "Import a Kit", folder()); !path.isEmpty()) {
        addModels({path});
    }
}

void ArtCommands::addModels(const QStringList& paths) {
    const auto kitPath = std::ranges::find_if(paths, isKitPath);
    const bool isKit = kitPath != paths.end();
    const TileSet* own = isKit ? nullptr : m_document.assets().findSet(ownSetName());
    const QString ownPath = own == nullptr ? QString() : pathOfSet(m_document.track().tileSets.at(ownSetName()));
    Result<KitFiles> kit =
        runJob("Reading the models", [&, spec = own == nullptr ? TileSetSpec{} : own->spec](Task& task) {
            return readKit(paths, task).and_then([&](KitFiles read) {
                read.kit.sort({.cellWidth = cellWidthIn(spec, ownPath, read.kit)}, task);
                return unlessCancelled(Result<KitFiles>(std::move(read)), task);
            });
        });
    if (paths.isEmpty() || !reportFailure(m_window, "Cannot Read the Kit", kit.map([](const KitFiles&) {}))) {
        return;
    }
    const QString near = m_document.path().isEmpty() ? folder() : QFileInfo(m_document.path()).path();
    ImportDialog dialog(kit->kit, isKit ? freeSetPath(near, *kitPath) : QString(), &m_window);
    const auto isPlainTile = [](const KitPiece& piece) { return piece.tile && isTileWide(*piece.model); };
    if ((isKit || !std::ranges::all_of(kit->kit.pieces, isPlainTile)) && dialog.exec() != QDialog::Accepted) {
        return;
    }
    Result<SetDraft> draft = isKit ? SetDraft::create(m_document.track(), dialog.setPath()) : ownSet();
    const Result<std::vector<ArtKey>> keys = draft ? draft->addModels(*kit) : failure(draft);
    if (!reportFailure(m_window, "Cannot Add the Models", keys.map([](const auto&) {})) || keys->empty() ||
        !m_document.applyChange(isKit ? "Import Kit" : "Add Models", draft->change())) {
        return;
    }
    reveal(draft->name(), isKit ? std::nullopt : std::optional(keys->back()));
    if (isKit && std::ranges::any_of(kit->kit.brushWeights(), [](double weight) { return weight > 0; })) {
        m_tools.take("road");
        m_notices.post("kit", {.text = "The road brush now lays this kit's road. Drag on the map."});
    }
    QStringList troubles;
    for (const KitPiece& piece : kit->kit.pieces) {
        for (const std::string& warning : piece.kind() && !isKit ? piece.warnings : std::vector<std::string>{}) {
            troubles.push_back(QFileInfo(textOf(piece.entry.model)).fileName() + ": " + textOf(warning));
        }
    }
    m_notices.withdraw("import");
    if (!troubles.isEmpty()) {
        m_notices.post("import", {Notice::Tone::Trouble, troubles.join('\n')});
    }
}

void ArtCommands::removeCurrent() {
    if (const std::optional<ArtRef> ref = current()) {
        m_document.applyChange("Remove from the Set",
                               SetDraft::open(m_document.track(), ref->set).map([&](SetDraft draft) {
                                   removeArt(draft.spec(), ref->key);
                                   return draft.change();
                               }));
    }
}

void ArtCommands::placeCurrent() {
    const std::optional<ArtRef> ref = current();
    if (ref && ref->key.kind == ArtKind::Tile) {
        m_tools.paintWith({{ref->set, ref->key.name}});
    } else if (ref && ref->key.kind == ArtKind::Prop) {
        m_tools.propTool().setModel({ref->set, ref->key.name});
        m_tools.take("prop");
    }
}

std::optional<TileRef> ArtCommands::tileAtHand() const {
    std::vector<TileRef> candidates;
    if (const std::optional<ArtRef> ref = current(); ref && ref->key.kind == ArtKind::Tile) {
        candidates.push_back({ref->set, ref->key.name});
    }
    const TileMap& tiles = m_document.track().tiles;
    if (const std::vector<Cell>& cells = m_document.selection().cells; !cells.empty() && tiles.at(cells.front())) {
        candidates.push_back(tiles.refOf(tiles.at(cells.front())));
    }
    candidates.insert(candidates.end(), m_tools.brush().tiles.begin(), m_tools.brush().tiles.end());
    const auto found = std::ranges::find_if(candidates, [&](const TileRef& ref) {
        return m_document.assets().find(ref) != nullptr && m_document.assets().find(ref)->voxels;
    });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

void ArtCommands::addPaintedTile(const QString& stepName, const TileSpec& spec, const VoxelModel& model) {
    Result<SetDraft> draft = ownSet();
    const Result<ArtKey> key = draft ? draft->addPaintedTile(spec, model) : failure(draft);
    if (m_document.applyChange(stepName, key.map([&](const ArtKey&) { return draft->change(); }))) {
        reveal(draft->name(), *key);
        openPainter({draft->name(), key->name});
    }
}

void ArtCommands::paintNewTile() {
    constexpr int roadHeight = 8;
    TileSpec spec{{"tile", "New tile"}};
    spec.roadHeight = roadHeight;
    addPaintedTile("New Tile", spec, blankTile(roadHeight));
}

void ArtCommands::paintTile(const TileRef& tile) {
    if (!isBuiltIn(m_document.track(), tile.set)) {
        reveal(tile.set, ArtKey{ArtKind::Tile, tile.name});
        openPainter(tile);
        return;
    }
    const std::shared_ptr<const Assets> assets = m_document.baked().assets;
    const TileKind& kind = *assets->find(tile);
    TileSpec copy =
        copyForPainting(*std::ranges::find(assets->findSet(tile.set)->spec.tiles, tile.name, &ArtSpec::name), kind);
    copy.label += " copy";
    addPaintedTile("Copy Tile", copy, *kind.voxels);
}

void ArtCommands::openPainter(const TileRef& tile) {
    if (!m_painter) {
        m_painter = new TilePainter(m_document, m_tools, m_keys, &m_window);
    }
    m_painter->open(tile);
}

} // namespace chicane
